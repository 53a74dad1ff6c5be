"""The win rates of a pool of teams on Ray. Needs the extra pokeround[ray]."""

import argparse
from pathlib import Path

import ray
from pokeround import matchups

TEAMS = sorted((Path(__file__).parent.parent / "teams").glob("gen9*.txt"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--address", default="local", help="of a cluster to join")
    parser.add_argument("--battles", type=int, default=5000)
    args = parser.parse_args()
    if not ray.is_initialized():
        ray.init(args.address)
    table = matchups(TEAMS, "gen9doubles", battles=args.battles, backend="ray")
    print(table.to_csv(), end="")


if __name__ == "__main__":
    main()
