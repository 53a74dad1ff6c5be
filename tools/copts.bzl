"""Compiler options for our own code, kept off dependencies and embedders."""

COPTS = [
    "-Wall",
    "-Wextra",
    "-Werror",
    "-Wimplicit-fallthrough",
    "-Wnon-virtual-dtor",
    "-Wvla",
    # Data and definitions name only the fields that differ from the default.
    "-Wno-missing-designated-field-initializers",
    "-Wno-missing-field-initializers",
    # Handlers share a signature, and few of them need all of it.
    "-Wno-unused-parameter",
]
