"""The installed package's speed and memory, against the engine in the same run."""

import argparse
import json
import os
import resource
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from pokeround import Battle, VecEnv, rollout

FORMAT, BATTLES, ENVS, ROUNDS = "gen9doubles", 20_000, 4096, 7
TEAMS = sorted(Path(__file__).parents[2].glob(f"examples/teams/{FORMAT}-*.txt"))


def timed(work: Callable[[], object], clock: Callable[[], float]) -> float:
    start = clock()
    work()
    return clock() - start


def children_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def resident() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf(
        "SC_PAGESIZE"
    )


def play(env: VecEnv, steps: int) -> int:
    return sum(int(env.step(env.sample_actions())[3].sum()) for _ in range(steps))


def steps_per_battle() -> float:
    steps = 0
    for seed in range(500):
        battle = Battle(FORMAT, *TEAMS, seed=seed, log=False)
        while not battle.over:
            battle.step(battle.choose(0, seed=seed), battle.choose(1, seed=seed))
            steps += 1
    return steps / 500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", help="a release build of //cli:pokeround")
    command = [parser.parse_args().cli, "rollout", "--format", FORMAT, *map(str, TEAMS)]

    def in_cpp(battles: int) -> float:
        flags = ["--battles", str(battles), "--threads", "1", "--json"]
        return timed(
            lambda: json.loads(subprocess.check_output(command + flags)), children_time
        )

    def in_python(threads: int, clock: Callable[[], float]) -> float:
        return timed(
            lambda: rollout(FORMAT, *TEAMS, battles=BATTLES, threads=threads), clock
        )

    steps = BATTLES * steps_per_battle()
    before = resident()
    one = VecEnv(FORMAT, TEAMS, ENVS, threads=1)
    play(one, 50)
    warm = resident()
    print(f"Memory: {(warm - before) / ENVS / 1000:.1f} KB an environment")
    play(one, 10_000_000 // ENVS + 1)
    print(f"Growth over ten million steps: {(resident() - warm) / 1000:.0f} KB")

    two = VecEnv(FORMAT, TEAMS, ENVS, threads=2)
    play(two, 50)
    # One thread is measured in CPU time, and two against one by the clock.
    cpu, wall = time.process_time, time.perf_counter
    rounds = []
    for _ in range(ROUNDS):
        engine = steps / (in_cpp(BATTLES + 1) - in_cpp(1))
        rounds.append(
            {
                "Engine, steps a second": engine,
                "rollout / engine": steps / in_python(1, cpu) / engine,
                "VecEnv / engine": 50
                * ENVS
                / timed(lambda: play(one, 50), cpu)
                / engine,
                "rollout, 2 threads / 1": in_python(1, wall) / in_python(2, wall),
                "VecEnv, 2 threads / 1": timed(lambda: play(one, 50), wall)
                / timed(lambda: play(two, 50), wall),
            }
        )
    for name in rounds[0]:
        print(f"{name}: {median(each[name] for each in rounds):,.2f}")


if __name__ == "__main__":
    main()
