"""Links a library into a WebAssembly module with its JavaScript loader."""

_FLAGS = [
    "-O2",
    "-fwasm-exceptions",
    "-msimd128",
    "--no-entry",
    "-Wno-version-check",  # Of Binaryen.
    "-Wl,--lto-O3",
    "-sEXPORT_ES6",
    "-sENVIRONMENT=web,worker,node",
    "-sEXPORTED_RUNTIME_METHODS=HEAPU8,addFunction",
    "-sINCOMING_MODULE_JS_API=[]",
    "-sFILESYSTEM=0",
    "-sALLOW_MEMORY_GROWTH",
    "-sALLOW_TABLE_GROWTH",
    "-sSTACK_SIZE=4MB",
    "-sAUTO_JS_LIBRARIES=0",
    "-sAUTO_NATIVE_LIBRARIES=0",
]

# buildifier: disable=native-cc-info
def _wasm_module_impl(ctx):
    loader, module = [ctx.actions.declare_file(ctx.label.name + end) for end in (".js", ".wasm")]
    inputs = ctx.attr.library[CcInfo].linking_context.linker_inputs.to_list()
    archives = [library.static_library for each in inputs for library in each.libraries]
    args = ctx.actions.args()
    args.add_all(_FLAGS + ["-o", loader])
    args.add(ctx.file.functions, format = "-sEXPORTED_FUNCTIONS=@%s")
    args.add_all(archives)
    ctx.actions.run(
        executable = ctx.file._linker,
        arguments = [args],
        inputs = archives + [ctx.file.functions],
        outputs = [loader, module],
        env = {"EM_FROZEN_CACHE": "1", "PATH": "/usr/bin:/bin"},
        mnemonic = "WasmLink",
    )
    return [DefaultInfo(files = depset([loader, module]))]

wasm_module = rule(
    implementation = _wasm_module_impl,
    attrs = {
        "functions": attr.label(allow_single_file = True, doc = "Those to export, a line each. All else is dropped."),
        "library": attr.label(providers = [CcInfo]),
        "_linker": attr.label(allow_single_file = True, default = "@pokeround_emscripten//:em++"),
    },
)
