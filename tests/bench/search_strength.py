"""How often the search beats the baselines, with the teams swapped halfway.

Both players see the whole position. Neither has the battle's dice: each search gets
a fresh seed. A tie counts against the search.
"""

import argparse
import random
from pathlib import Path

from pokeround import Battle

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("teams", type=Path, help="a folder of .txt teams")
parser.add_argument("baseline", choices=["random", "greedy"])
parser.add_argument("--format", default="gen9doubles")
parser.add_argument("--battles", type=int, default=200)
parser.add_argument("--playouts", type=int, default=5000)
args = parser.parse_args()

files, rng = sorted(args.teams.glob("*.txt")), random.Random(1)
if len(files) < 2:
    parser.error(f"{args.teams} has fewer than two .txt teams")
if args.battles < 2 or args.battles % 2 != 0:
    parser.error("--battles takes an even number, as each pair plays both ways")
pairs = [rng.sample(files, 2) for _ in range(args.battles // 2)]
pairs += [pair[::-1] for pair in pairs]
wins = 0
for seed, (own, other) in enumerate(pairs):
    battle = Battle(args.format, own, other, seed=seed, log=False)
    while not battle.over:
        choice = None
        if battle.must_choose("p1"):
            ranking = battle.advise(
                "p1", playouts=args.playouts, seed=rng.getrandbits(64)
            )
            choice = ranking[0].choice
        battle.step(choice, battle.choose("p2", args.baseline, seed=seed))
    wins += battle.winner == "p1"
    if (seed + 1) % 20 == 0 or seed + 1 == len(pairs):
        print(
            f"Search has won {wins} of {seed + 1} against {args.baseline}", flush=True
        )
