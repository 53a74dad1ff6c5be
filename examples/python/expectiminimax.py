"""A player that looks one turn ahead with exact odds, against a random one."""

import argparse
from pathlib import Path

from pokeround import Battle

TEAMS = Path(__file__).parent.parent / "teams"


def expected_value(battle: Battle, own: str, reply: str) -> float:
    outcomes = battle.outcomes(own, reply, coarse=True)
    total = sum(odds * after.evaluate() for odds, after in outcomes)
    return total / (1 - outcomes.unexplored)


def best_choice(battle: Battle) -> str:
    """p1's choice whose worst reply leaves it best off."""
    best, best_value = "", -1.0
    for own in battle.legal_choices("p1"):
        worst = 1.0
        for reply in battle.legal_choices("p2") or [""]:
            worst = min(worst, expected_value(battle, own, reply))
            if worst <= best_value:
                break
        if worst > best_value:
            best, best_value = own, worst
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=5)
    battles = parser.parse_args().battles
    teams = (TEAMS / "gen9singles-balance.txt", TEAMS / "gen9singles-offense.txt")
    wins = 0
    for seed in range(battles):
        battle = Battle("gen9singles", *teams, seed=seed)
        while not battle.over:
            battle.step(best_choice(battle), battle.choose("p2", "random", seed=seed))
        wins += battle.winner == "p1"
    print(f"Expectiminimax won {wins} of {battles}")


if __name__ == "__main__":
    main()
