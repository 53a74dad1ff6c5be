"""Times following against poke-env on the same logs, and the update of beliefs."""

import argparse
import json
import logging
import statistics
import time
import warnings
from pathlib import Path

import pokeround as pr
from poke_env.battle import Battle, DoubleBattle

ROUNDS = 5


def in_poke_env(log):
    lines = log.split("\n")
    kind = DoubleBattle if "|gametype|doubles" in lines else Battle
    gen = next(int(line[5]) for line in lines if line.startswith("|gen|"))
    player = next(line for line in lines if line.startswith("|player|p1|"))
    battle = kind("battle-format-1", player.split("|")[3], logging.getLogger(), gen=gen)
    for line in lines:
        if not line.startswith(("|win|", "|tie")):
            battle.parse_message(line.split("|"))


def in_pokeround(log):
    pr.Follower().feed(log)


def logs_in(folder):
    """Those that both can read, with the battle's own lines."""
    for path in sorted(folder.glob("gen[789]*/*")):
        text = path.read_text(encoding="utf-8-sig")
        log = json.loads(text)["log"] if path.suffix == ".json" else text
        if isinstance(log, list) or path.suffix == ".html":
            continue
        lines = [
            line
            for line in log.splitlines()
            if line.startswith("|") and line[1:3] not in ("", "t:")
        ]
        log = "\n".join(lines)
        try:
            in_poke_env(log)
            in_pokeround(log)
        except Exception:  # noqa: BLE001, S112 - poke-env may raise anything.
            continue
        yield log


def seconds(follow, logs):
    start = time.process_time()
    for log in logs:
        follow(log)
    return time.process_time() - start


def belief_milliseconds(format, own, foe, count):
    """A turn's mean, with `count` sets for each foe that differ in little."""
    sets = [paste for paste in foe.read_text().split("\n\n") if paste.strip()]
    priors = pr.Priors(format)
    for number in range(count):
        priors.add([f"{paste.strip()}\nHappiness: {number}" for paste in sets])
    spent, turns = 0.0, 0
    for seed in range(20):
        battle = pr.Battle(format, own, foe, seed=seed)
        follower, told = pr.Follower(priors), 0
        while not battle.over:
            lines = battle.showdown_log("p1")
            start = time.process_time()
            follower.feed(
                [*lines[told:], "|request|" + json.dumps(battle.request("p1"))]
            )
            follower.update_beliefs()
            spent += time.process_time() - start
            told = len(lines)
            battle.step(*(battle.choose(side, "greedy") for side in (0, 1)))
        turns += battle.turn
    return 1000 * spent / turns / len(sets)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replays", type=Path, help="a folder with one for each format")
    flags = parser.parse_args()
    warnings.simplefilter("ignore")
    logging.disable()
    logs = list(logs_in(flags.replays))
    rounds = [
        (seconds(in_poke_env, logs), seconds(in_pokeround, logs)) for _ in range(ROUNDS)
    ]
    lines = sum(log.count("\n") + 1 for log in logs)
    theirs, ours = (1e6 * statistics.median(times) / lines for times in zip(*rounds))
    print(
        f"{len(logs)} logs, {lines} lines: poke-env {theirs:.2f} us a line, pokeround {ours:.3f} us, {theirs / ours:.1f} times as fast"
    )
    teams = Path(__file__).parents[2] / "examples" / "teams"
    for format in ("gen9singles", "gen9doubles"):
        own, foe = sorted(teams.glob(f"{format}-*.txt"))[:2]
        print(
            f"{format}: {belief_milliseconds(format, own, foe, 100):.2f} ms a turn for each 100 candidates, none of which is ever ruled out"
        )


if __name__ == "__main__":
    main()
