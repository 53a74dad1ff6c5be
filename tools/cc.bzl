"""The C++ rules for our own code, with its warnings and precompiled headers."""

load("@rules_cc//cc:defs.bzl", _cc_binary = "cc_binary", _cc_library = "cc_library", _cc_test = "cc_test")
load("//tools/precompiled:precompiled.bzl", "flags_to_use")
load(":copts.bzl", "COPTS")

# Each program that links a library with ThinLTO generates its code anew, so only these have that.
_HOT = ["mechanics/" + name for name in ["damage", "dex", "effects", "rules", "state"]] + ["sim"] + [
    "sim/" + name
    for name in ["agents", "calc", "engine", "evaluation", "follow", "outcomes", "play", "rollout", "search"]
]

def _declare(rule, private_deps, copts = [], **kwargs):
    copts = COPTS + copts
    if [src for src in kwargs.get("srcs", []) if src.endswith(".cc")]:
        header = Label("//tools/precompiled:" + ("tests" if rule == _cc_test else "libraries"))
        wanted, otherwise = Label("//tools/precompiled:wanted"), "//conditions:default"
        copts += select({wanted: flags_to_use(header), otherwise: []})
        kwargs[private_deps] = kwargs.get(private_deps, []) + select({wanted: [header], otherwise: []})
    rule(copts = copts, **kwargs)

def cc_library(name, **kwargs):
    features = [] if native.package_name() in _HOT else ["-thin_lto"]
    _declare(_cc_library, "implementation_deps", name = name, features = features, **kwargs)

def cc_binary(name, **kwargs):
    _declare(_cc_binary, "deps", name = name, **kwargs)

def cc_test(name, **kwargs):
    _declare(_cc_test, "deps", name = name, **kwargs)
