workspace(name = "pokeround")

load("//third_party:deps.bzl", "pokeround_deps")

pokeround_deps()
