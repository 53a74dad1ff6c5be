"""How well `review` foresees the winners of saved battles, from their middle turns.

It is held against the count of Pokémon and HP left. That count is turned into a chance
by the logistic curve that fits these very battles best, which can only flatter it.
"""

import argparse
import warnings
from pathlib import Path

import numpy as np
import pokeround as pr


def material(board):
    """p1's lead in Pokémon standing, and in their shares of HP."""
    leads = np.zeros(2)
    for sign, side in zip((1, -1), board["sides"]):
        seen = [mon["hp"] / mon["max_hp"] for mon in side["pokemon"] if mon["seen"]]
        unseen = side["size"] - len(seen)
        leads += sign * np.array([np.count_nonzero(seen) + unseen, sum(seen) + unseen])
    return leads


def fitted_chances(leads, won):
    weights = np.zeros(leads.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-leads @ weights))
        curvature = leads.T * (chances * (1 - chances)) @ leads
        weights += np.linalg.solve(curvature, leads.T @ (won - chances))
    return chances


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of folders such as gen9ou")
    parser.add_argument("--playouts", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    warnings.simplefilter("ignore")
    files = sorted(flags.folder.glob("gen[7-9]*/*"))
    rows, reviewed, decisions = [], 0, 0
    for file in files:
        try:
            review = pr.review(
                file, playouts=flags.playouts, seed=flags.seed, progress=False
            )
        except pr.Error as error:
            print(f"{file.name}: {error}")
            continue
        reviewed += 1
        decisions += len(review.decisions)
        turns = [each for each in review.decisions if not each.replacement]
        if review.winner in ("p1", "p2") and len(turns) >= 3:
            middle = turns[len(turns) // 2]
            board = pr.Follower.from_log(file, turn=middle.turn).board()
            rows.append((review.winner == "p1", middle.chance, *material(board)))
    table = np.array(rows)
    won = table[:, 0]
    ours, theirs = (
        (table[:, 1] - won) ** 2,
        (fitted_chances(table[:, 2:], won) - won) ** 2,
    )
    margin = 1.96 * np.std(theirs - ours) / len(won) ** 0.5
    print(f"{reviewed} of {len(files)} files reviewed, with {decisions} decisions")
    print(
        f"Brier scores of {len(won)} battles: review {ours.mean():.4f}, material {theirs.mean():.4f}; "
        f"difference {np.mean(theirs - ours):.4f} ± {margin:.4f}"
    )


if __name__ == "__main__":
    main()
