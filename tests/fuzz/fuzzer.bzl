"""A fuzzer with its test."""

load("//tools:cc.bzl", "cc_binary")

def fuzzer(name, runs, deps):
    """Declares NAME_fuzzer and NAME_test, which replays the seeds.

    Args:
      name: of the source, NAME_fuzzer.cc, and of the folder of seeds in cases/.
      runs: how many inputs the test tries under --config=asan.
      deps: of the source.
    """
    cc_binary(
        name = name + "_fuzzer",
        testonly = True,
        srcs = [name + "_fuzzer.cc"],
        linkopts = select({
            ":libfuzzer": ["-fsanitize=fuzzer"],
            "//conditions:default": [],
        }),
        deps = deps + [":fuzz"] + select({
            ":libfuzzer": [],
            "//conditions:default": [":replay"],
        }),
    )
    native.sh_test(
        name = name + "_test",
        srcs = ["fuzz.sh"],
        args = ["$(rootpath %s_fuzzer)" % name, name, "-seed=1", "-runs=%d" % runs],
        data = native.glob(["cases/%s/*" % name]) + [
            name + "_fuzzer",
            "words.dict",
            "//examples:states",
            "//examples/logs",
            "//examples/teams",
        ],
    )
