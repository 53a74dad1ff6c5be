"""The installed package's speed and memory, against the engine in the same run.

A step is one decision of both players: team preview, a turn, or a replacement. On
either side its time includes picking at random and starting new battles. The engine
is the command line's `rollout`, less its start-up, on each pairing that VecEnv draws.
"""

import argparse
import itertools
import os
import resource
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from pokeround import Battle, VecEnv, rollout

EXAMPLES = Path(__file__).parents[2] / "examples/teams"
ENVS, CALLS, BATTLES, ROUNDS = 4096, 50, 2500, 7
LONG_RUN = 10_000_000
Clock = Callable[[], float]


def timed(work: Callable[[], object], clock: Clock) -> float:
    start = clock()
    work()
    return clock() - start


def children_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def resident() -> int:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGESIZE")


def play(env: VecEnv, calls: int) -> None:
    for _ in range(calls):
        env.step(env.sample_actions())


class Bench:
    def __init__(self, cli: str, format: str) -> None:
        self.cli, self.format = cli, format
        self.teams = sorted(EXAMPLES.glob(f"{format}-*.txt"))
        self.pairings = list(itertools.product(self.teams, repeat=2))

    def steps_a_turn(self) -> float:
        """`rollout` counts turns, so this counts both in battles like its own."""
        steps = turns = 0
        for pairing in self.pairings:
            start = Battle(self.format, *pairing, log=False)
            for seed in range(200):
                battle = start.copy(seed=seed)
                while not battle.over:
                    battle.step(*(battle.choose(side, seed=seed) for side in (0, 1)))
                    steps += 1
                turns += battle.turn
        return steps / turns

    def in_cpp(self, battles: int) -> float:
        command = [self.cli, "rollout", "--format", self.format, "--threads", "1"]
        command += ["--battles", str(battles)]
        start = children_time()
        for pairing in self.pairings:
            subprocess.check_output([*command, *pairing])
        return children_time() - start

    def in_python(self, threads: int) -> int:
        """The same battles as `in_cpp(BATTLES)`. Gives their turns."""
        return sum(
            rollout(self.format, *pairing, battles=BATTLES, threads=threads).turns
            for pairing in self.pairings
        )

    def round(self, steps: float, one: VecEnv, two: VecEnv) -> dict[str, float]:
        """One thread is measured in CPU time, and two against one by the clock."""
        cpu, wall = time.process_time, time.perf_counter
        engine = steps / (self.in_cpp(BATTLES + 1) - self.in_cpp(1))
        python = steps / timed(lambda: self.in_python(1), cpu)
        batch = CALLS * ENVS / timed(lambda: play(one, CALLS), cpu)
        return {
            "Engine, million steps a second": engine / 1e6,
            "VecEnv, million steps a second": batch / 1e6,
            "rollout / engine": python / engine,
            "VecEnv / engine": batch / engine,
            "rollout, 2 threads / 1": timed(lambda: self.in_python(1), wall)
            / timed(lambda: self.in_python(2), wall),
            "VecEnv, 2 threads / 1": timed(lambda: play(one, CALLS), wall)
            / timed(lambda: play(two, CALLS), wall),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", help="a release build of //cli:pokeround")
    parser.add_argument(
        "--format", choices=["gen9doubles", "gen9singles"], default="gen9doubles"
    )
    args = parser.parse_args()
    bench = Bench(args.cli, args.format)
    steps = bench.in_python(1) * bench.steps_a_turn()

    # The first steps also spread the battles out, from opening to end.
    before = resident()
    one = VecEnv(args.format, bench.teams, ENVS, threads=1)
    play(one, 2 * CALLS)
    warm = resident()
    print(f"Memory: {(warm - before) / ENVS / 1000:.1f} KB an environment")
    play(one, LONG_RUN // ENVS + 1)
    print(f"Growth over {LONG_RUN:,} steps: {(resident() - warm) / 1000:.0f} KB")
    two = VecEnv(args.format, bench.teams, ENVS, threads=2)
    play(two, 4 * CALLS)

    rounds = [bench.round(steps, one, two) for _ in range(ROUNDS)]
    for name in rounds[0]:
        figures = [each[name] for each in rounds]
        print(
            f"{name}: {median(figures):.2f} ({min(figures):.2f} to {max(figures):.2f})"
        )


if __name__ == "__main__":
    main()
