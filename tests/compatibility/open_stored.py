"""Shows that a program opens the first release's files, and loses nothing of them."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

PROGRAM = os.path.abspath(sys.argv[1])
FORMS = ("textproto", "json", "binpb")


def run(*arguments: str) -> Any:
    return json.loads(subprocess.check_output([PROGRAM, *arguments, "--json"]))


def stored(name: str) -> Any:
    return json.loads(Path(name).read_text())


def assert_kept(old: Any, new: Any, place: str) -> None:
    """A later release may add fields."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert key in new, f"{place}.{key} is lost"
            assert_kept(value, new[key], f"{place}.{key}")
    elif isinstance(old, list):
        for index, pair in enumerate(zip(old, new, strict=True)):
            assert_kept(*pair, f"{place}[{index}]")
    elif isinstance(old, float):
        assert abs(old - new) < 1e-12, f"{place}: {old} has become {new}"
    else:
        assert old == new, f"{place}: {old!r} has become {new!r}"


os.chdir(Path(__file__).parent / "stored")
for name in "doubles", "champions", "overlaid":
    overlay = ["--overlay", "buffs.textproto"] if name == "overlaid" else []
    for form in FORMS:
        file = f"{name}.state.{form}"
        state = run("step", file, *overlay)["state"]
        assert_kept(stored(f"{name}.state.json"), state, file)
        assert run("rollout", file, "--battles", "10", *overlay)["battles"] == 10

for form in FORMS:
    with tempfile.TemporaryDirectory() as folder:
        run("replay", f"singles.replay.{form}", "--out", f"{folder}/end.json")
        assert_kept(stored("singles.end.json"), stored(f"{folder}/end.json"), form)

team = run("team", "--format", "gen9vgc2025regi", "rain.team.json")
assert_kept(stored("rain.team.json"), team, "team")
for command in "calc", "speed", "spread", "formula":
    answer = run(command, "--query", f"{command}.query.textproto")
    assert_kept(stored(f"{command}.answer.json"), answer, command)
