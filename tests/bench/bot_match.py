"""`pokeround bot` against poke-env's SimpleHeuristicsPlayer, on Showdown's simulator.

Showdown deals the teams, and each pair is played both ways. It needs the packages
that tests/referee/run installs. Further flags go to the bot.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from poke_env.player import Player, SimpleHeuristicsPlayer, SingleBattleOrder
from pokeround.poke_env import play


def converse(command, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(command, text=True, **pipes, **options)


def ask(process, text):
    print(text, file=process.stdin, flush=True)
    return process.stdout.readline().strip()


class Showdown:
    def __init__(self):
        script = Path(__file__).with_name("showdown_lines.mjs")
        self.process = converse(["node", script])

    def send(self, line):
        return json.loads(ask(self.process, line))


class CommandLinePlayer(Player):
    """poke-env only carries its lines."""

    DEFAULT_CHOICE_CHANCE = 0

    def __init__(self, process, **options):
        super().__init__(start_listening=False, **options)
        self.process, self.unheard = process, []
        self.counts, self.times = Counter(), []

    async def _handle_battle_message(self, split_messages):
        for line in map("|".join, split_messages[1:]):
            self.unheard.append(line)
            if line.startswith("|error|"):
                hidden = "Unavailable" in line and "trapped" in line
                self.counts["hidden traps" if hidden else "refused choices"] += 1
        await super()._handle_battle_message(split_messages)

    def answer(self):
        start = time.perf_counter()
        answer = json.loads(ask(self.process, "\n".join(self.unheard)))
        self.times.append(time.perf_counter() - start)
        self.unheard.clear()
        self.counts["fallbacks"] += answer["value"] is None
        self.counts["naivety"] += answer["naivety"]
        return f"/choose {answer['choice']}"

    def teampreview(self, battle):
        return self.answer()

    def choose_move(self, battle):
        return SingleBattleOrder(self.answer())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", help="the pokeround program")
    parser.add_argument("--format", default="gen9randombattle")
    parser.add_argument("--battles", type=int, default=400)
    parser.add_argument("--time", default="200ms")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--need", type=float, default=0, help="the share of wins, in %%"
    )
    flags, bot_flags = parser.parse_known_args()
    random.seed(flags.seed)
    showdown = Showdown()
    with tempfile.TemporaryFile("w+") as warned:
        command = [
            flags.cli,
            "bot",
            "--time",
            flags.time,
            "--seed",
            str(flags.seed),
            "--json",
            *bot_flags,
        ]
        bot = CommandLinePlayer(
            converse(command, stderr=warned), battle_format=flags.format
        )
        foe = SimpleHeuristicsPlayer(battle_format=flags.format, start_listening=False)
        tally = play(
            bot, foe, flags.battles, seed=flags.seed, simulator=lambda: showdown
        )
        warned.seek(0)
        warnings = warned.readlines()
    low, high = tally.interval
    times = sorted(bot.times)
    print("".join(warnings[:20]), end="")
    print(
        f"{tally.p1_wins} wins in {tally.battles}: {tally.win_rate:.1%} ({low:.1%} to {high:.1%})\n"
        f"{len(times)} choices; median {1000 * times[len(times) // 2]:.0f} ms, "
        f"99% {1000 * times[len(times) * 99 // 100]:.0f} ms, longest {1000 * times[-1]:.0f} ms"
    )
    left = [
        6 - sum(mon.fainted for mon in each.team.values())
        for each in bot.battles.values()
    ]
    print(
        f"It kept {sum(left) / len(left):.2f} Pokémon, and put the foe's naivety at {bot.counts['naivety'] / len(times):.2f}"
    )
    faults = ("hidden traps", "refused choices", "fallbacks")
    print(
        ", ".join(f"{bot.counts[name]} {name}" for name in faults),
        f"and {len(warnings)} warnings",
    )
    failed = bot.counts["refused choices"] or bot.counts["fallbacks"]
    return bool(failed or 100 * tally.win_rate < flags.need)


if __name__ == "__main__":
    sys.exit(main())
