"""Installs conda-forge packages for users who have no conda client."""

import argparse
import asyncio
import sys
from pathlib import Path

import rattler


async def install(specs: list[str], prefix: Path, cache: Path) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=cache / "repodata"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(
        records,
        prefix,
        cache_dir=cache / "packages",
        # As any conda client does.
        execute_link_scripts=True,
        show_progress=sys.stderr.isatty(),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("specs", type=Path, help="a file with one spec a line")
    parser.add_argument("prefix", type=Path)
    parser.add_argument("cache", type=Path)
    args = parser.parse_args()
    asyncio.run(install(args.specs.read_text().split(), args.prefix, args.cache))


if __name__ == "__main__":
    main()
