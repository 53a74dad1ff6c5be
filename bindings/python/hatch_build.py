"""The wheel's build hook: Bazel makes all that is not a Python source."""

import platform
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BazelHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
            raise RuntimeError("pokeround builds on Linux for x86-64 only")
        if sys.implementation.name != "cpython" or "t" in sys.abiflags:
            raise RuntimeError("pokeround needs CPython with its GIL")
        if version == "editable":
            raise RuntimeError("pokeround has no editable install: leave out -e")
        include = Path(sysconfig.get_path("include"))
        if not (include / "Python.h").exists():
            raise RuntimeError(f"{include} has no Python.h: install python3-dev")
        self._out = tempfile.TemporaryDirectory()
        script = Path(self.root, "bindings/python/build_package")
        # nanobind has the stable ABI from Python 3.12 on.
        stable = sys.version_info >= (3, 12)
        abi = "stable" if stable else "exact"
        subprocess.run(["bash", script, include, self._out.name, abi], check=True)
        build_data["force_include"][self._out.name] = "pokeround"
        build_data["pure_python"] = False
        python = "cp312-abi3" if stable else "cp311-cp311"
        # The glibc of the toolchain's sysroot.
        build_data["tag"] = f"{python}-manylinux_2_28_x86_64"

    def finalize(self, version: str, build_data: dict[str, Any], path: str) -> None:
        self._out.cleanup()
