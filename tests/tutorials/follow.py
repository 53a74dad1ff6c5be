"""Does what tutorials say, and compares what that prints with what they show.

A block after "... as `FILE`:" is saved there, an `sh` block is run, and each line of a
`text` block must be in the output of the block before it. "…" stands for anything.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(
    r"(?:as `(\S+)`:\n\n)?^```(\w+)\n(.*?)^```$", re.DOTALL | re.MULTILINE
)
WORK = Path("tutorial")


def follow(page: Path, env: dict[str, str]) -> list[str]:
    output = ""
    faults = []
    compared = 0
    for file, language, body in BLOCK.findall(page.read_text()):
        if file:
            Path(file).parent.mkdir(exist_ok=True)
            Path(file).write_text(body)
        elif language == "sh":
            output = subprocess.check_output(["bash", "-euc", body], env=env, text=True)
        elif language == "text":
            compared += 1
            for line in body.splitlines():
                pattern = ".*".join(map(re.escape, line.split("…")))
                if not re.search(f"^{pattern} *$", output, re.MULTILINE):
                    faults.append(f"{page}: no line is {line!r} in:\n{output}")
                    break
    return faults if compared else [f"{page} shows no output"]


def main() -> None:
    command_dir, *pages = sys.argv[1:]
    if WORK.exists():
        sys.exit(f"{WORK}/ is in the way: move it, and run this again")
    path = [command_dir, str(Path(sys.executable).parent), os.environ["PATH"]]
    env = {**os.environ, "PATH": os.pathsep.join(path)}
    faults = []
    for page in pages:
        try:
            faults += follow(Path(page), env)
        finally:
            shutil.rmtree(WORK, ignore_errors=True)
        print(f"followed {page}")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
