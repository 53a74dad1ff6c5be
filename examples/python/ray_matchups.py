"""The win rates of a pool of teams on Ray. Needs the extra pokeround[ray]."""

import argparse
import os
import site
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pokeround import matchups

TEAMS = sorted((Path(__file__).parent.parent / "teams").glob("gen9*.txt"))


@contextmanager
def private_home() -> Iterator[None]:
    """Without this file a new Ray asks the clouds' metadata services where it is."""
    with TemporaryDirectory() as home:
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        before = os.path.expanduser("~")
        # Its workers must still find what `pip install --user` has installed.
        os.environ.update(PYTHONUSERBASE=site.getuserbase(), HOME=home)
        try:
            yield
        finally:
            os.environ["HOME"] = before


@contextmanager
def quiet_ray(address: str) -> Iterator[None]:
    """Joins a cluster, or starts a Ray that talks to nothing beyond this machine."""
    if "ray" in sys.modules and sys.modules["ray"].is_initialized():
        yield
        return
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    if address == "local":
        # Despite its name, this keeps Ray to the loopback address on Linux too.
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    import ray  # Only now, as it reads the environment on import.

    if address == "local":
        with private_home(), ray.init("local", include_dashboard=False):
            yield
    else:
        with ray.init(address):
            yield


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--address", help="of a cluster to join")
    parser.add_argument("--battles", type=int, default=5000)
    args = parser.parse_args()
    with quiet_ray(args.address or "local"):
        table = matchups(TEAMS, "gen9doubles", battles=args.battles, backend="ray")
    print(table.to_csv(), end="")


if __name__ == "__main__":
    main()
