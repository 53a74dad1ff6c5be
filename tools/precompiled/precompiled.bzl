"""A precompiled header. Parsing the libraries' headers is most of a build without one."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")

PrecompiledInfo = provider("What a precompiled header has become.", fields = ["file"])

# Bazel decides what is stale, and clang's own check would trip over the sandbox.
TRUST = ["-Xclang", "-fno-validate-pch"]

def flags_to_use(header):
    """The copts of a target that depends on the precompiled_header with this label."""
    path = "/".join([part for part in ("$(BINDIR)", header.workspace_root, header.package, header.name) if part])

    # The list of includes names the precompiled file, and not the system headers in it.
    return ["-include-pch", path + ".pch", "-MMD", "-Wno-unused-command-line-argument", "-Xclang", "-module-file-deps"] + TRUST

# buildifier: disable=native-cc-info
# buildifier: disable=native-cc-common
def _precompiled_header_impl(ctx):
    toolchain = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain, requested_features = ctx.features, unsupported_features = ctx.disabled_features)
    cc = cc_common.merge_compilation_contexts(compilation_contexts = [dep[CcInfo].compilation_context for dep in ctx.attr.deps])
    out = ctx.actions.declare_file(ctx.label.name + ".pch")

    # As a system header it stays out of its users' lists of includes, where Bazel would refuse its absolute path.
    source = ["-xc++-header", "-isystem", ctx.file.src.dirname, "-include", ctx.file.src.basename]
    variables = cc_common.create_compile_variables(
        cc_toolchain = toolchain,
        feature_configuration = features,
        source_file = "-",
        output_file = out.path,
        user_compile_flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts + source + ["-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"],
        include_directories = cc.includes,
        quote_include_directories = cc.quote_includes,
        system_include_directories = cc.system_includes,
        preprocessor_defines = cc.defines,
        use_pic = toolchain.needs_pic_for_dynamic_libraries(feature_configuration = features),
    )
    action = {"action_name": "c++-compile", "feature_configuration": features}
    headers = depset([ctx.file.src] + ctx.files.hdrs, transitive = [cc.headers])
    ctx.actions.run(
        executable = cc_common.get_tool_for_action(**action),
        arguments = cc_common.get_memory_inefficient_command_line(variables = variables, **action),
        # clang then records paths that hold in every sandbox.
        env = cc_common.get_environment_variables(variables = variables, **action) | {"PWD": "/proc/self/cwd"},
        inputs = depset(transitive = [headers, toolchain.all_files]),
        outputs = [out],
        mnemonic = "CppPrecompile",
    )
    usable = cc_common.create_compilation_context(headers = depset([out], transitive = [headers]))
    return [DefaultInfo(files = depset([out])), CcInfo(compilation_context = usable), PrecompiledInfo(file = out)]

precompiled_header = rule(
    implementation = _precompiled_header_impl,
    attrs = {
        "deps": attr.label_list(providers = [CcInfo], doc = "Only their headers are used: nothing is linked."),
        "hdrs": attr.label_list(allow_files = True),
        "src": attr.label(allow_single_file = True),
    },
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(),
)
