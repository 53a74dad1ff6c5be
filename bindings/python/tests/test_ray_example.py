"""What the Ray example has set up by the time that Ray starts, on a stand-in Ray."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

STAND_IN = """
import json, os, pathlib

on_import = {name: value for name, value in os.environ.items() if "RAY_" in name}

def init(address, **options):
    config = pathlib.Path("~/ray_bootstrap_config.yaml").expanduser()
    print(json.dumps([address, on_import, config.exists()]))
    raise SystemExit
"""
SILENT = {"RAY_USAGE_STATS_ENABLED": "0"}
LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([], ["local", SILENT | LOOPBACK, True]),
        (["--address", ""], ["local", SILENT | LOOPBACK, True]),
        (["--address", "auto"], ["auto", SILENT, False]),
    ],
)
def test_ray_starts_quietly(
    flags: list[str], expected: list[object], examples: Path, tmp_path: Path
) -> None:
    (tmp_path / "ray.py").write_text(STAND_IN)
    env = {name: value for name, value in os.environ.items() if "RAY_" not in name}
    env["HOME"] = str(tmp_path)
    env["PYTHONPATH"] = os.pathsep.join([str(tmp_path), *sys.path])
    script = examples / "python/ray_matchups.py"
    printed = subprocess.check_output([sys.executable, script, *flags], env=env)
    assert json.loads(printed) == expected
