"""Text files as C++ string literals, which cost nothing until they are read."""

def embedded_text(name, srcs):
    """Makes NAME.inc, with a raw string literal and a comma for each file.

    Args:
      name: Of the target, and of its file without the extension.
      srcs: The text files.
    """
    native.genrule(
        name = name,
        srcs = srcs,
        outs = [name + ".inc"],
        cmd = """for file in $(SRCS); do printf 'R"text('; cat $$file; echo ')text"sv,'; done >$@""",
    )
