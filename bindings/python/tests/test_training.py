import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pokeround as pr
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_seed_test
from pokeround.gymnasium import BattleEnv
from pokeround.pettingzoo import parallel_env

TURN = pr.LAYOUT["field.turn"].start
STALLS = "Blissey\n- Splash"


def run(env, steps):
    for _ in range(steps):
        env.step(env.sample_actions())
    return env


@pytest.mark.parametrize("format", ["gen9randombattle", "gen9vgc2025regi"])
def test_an_opponent_plays_until_the_agent_must_choose(format):
    env, rewards = pr.VecEnv(format, None, 16, opponent="greedy"), 0
    for _ in range(150):
        assert env.masks[:, 1, :, 0].all() and not env.masks[:, 1, :, 1:].any()
        assert env.masks[:, 0, :, 1:].any(axis=(1, 2)).all()
        rewards += env.step(env.sample_actions()[:, 0])[2][:, 0].sum()
        if env.battle(0).phase != "team_preview":
            assert np.array_equal(
                env.battle(0).view("p1").observation, env.observations[0, 0]
            )
    assert rewards < -20


def test_the_search_as_an_opponent_depends_on_the_seed_alone():
    envs = [
        pr.VecEnv("gen9randombattle", None, 4, opponent="search:20", threads=n)
        for n in (1, 2)
    ]
    assert np.array_equal(*(run(env, 10).observations for env in envs))


def test_pairs_and_positions_are_kept_to(pool):
    env = pr.VecEnv("gen9doubles", pool, 32, pairs=[(pool[0].stem, 1), (3, 2)])
    assert set(map(tuple, run(env, 40).teams.tolist())) == {(0, 1), (3, 2)}
    position, others = run(env, 3).battle(5), env.observations[1:].copy()
    env.reset_one(0, pair=(2, 2))
    assert env.teams[0].tolist() == [2, 2] and np.array_equal(
        env.observations[1:], others
    )
    env.reset_one(0, position=position)
    assert env.battle(0) == position and np.array_equal(env.masks[0], env.masks[5])
    resumed = pr.VecEnv("gen9doubles", positions=[position])
    while not resumed.step(resumed.sample_actions())[3][0]:
        pass
    assert resumed.battle(0) == position
    with pytest.raises(pr.Error, match="place 9"):
        env.reset_one(0, pair=(0, 9))
    with pytest.raises(pr.Error, match="not one of gen9singles"):
        pr.VecEnv("gen9singles", positions=[position])


@pytest.mark.parametrize("auto_reset", [False, True])
def test_a_battle_is_cut_short_with_its_final_observation(auto_reset):
    env = run(pr.VecEnv("gen9singles", [STALLS], max_turns=3, auto_reset=auto_reset), 3)
    assert not env.dones[0]
    run(env, 1)
    assert env.dones[0] and env.truncations[0] and not env.rewards.any()
    assert env.final_observations[0, 0, TURN] == 4
    assert run(env, 1).observations[0, 0, TURN] == (1 if auto_reset else 4)


@pytest.mark.parametrize("format", ["gen9randombattle", "gen7doubles"])
def test_logs_change_nothing_and_replay_the_battle(format, tmp_path):
    plain, logged = (
        run(pr.VecEnv(format, None, 8, log=log), 130) for log in (False, True)
    )
    for index in range(8):
        assert logged.battle(index) == plain.battle(index)
    ended = logged.battle(0, previous=True)
    assert ended.showdown_log()[-1].startswith("|win|") and "faints" in ended.log
    assert np.array_equal(ended.view("p2").observation, logged.final_observations[0, 1])
    ended.save_replay(tmp_path / "replay.json")
    assert pr.Battle.from_replay(tmp_path / "replay.json") == ended
    with pytest.raises(pr.Error, match="log=True"):
        plain.battle(0, previous=True)


def test_a_clash_is_reported(doubles):
    env = pr.VecEnv("gen9doubles", doubles, compact=True)
    env.step([[[3, 3], [1, 2]]])
    assert env.rewritten.tolist() == [[[False, True], [False, False]]]
    assert env.taken_actions.tolist() == [[[3, 1], [1, 2]]]


@pytest.mark.parametrize(
    "format, count",
    [
        ("gen9randombattle", 15),
        ("gen8randombattle", 15),
        ("gen7randombattle", 23),
        ("championsdoubles", 47),
    ],
)
def test_compact_actions_are_all_that_a_format_has(format, count):
    wide, compact = (
        pr.VecEnv(format, None, 16, compact=flag) for flag in (False, True)
    )
    assert len(compact.actions) == len(pr.compact_actions(format)) == count
    for _ in range(60):
        assert compact.masks.sum() == wide.masks.sum()
        assert np.array_equal(run(wide, 1).observations, run(compact, 1).observations)


def test_the_rich_observation_tells_what_happened_and_no_secret():
    def observed(foe):
        battle = pr.Battle("gen9ou", "Garchomp\n- Earthquake\n- Dragon Rage", foe)
        battle.step("default", "default")
        battle.step("move 2", "move 1")
        row = battle.view("p1").rich_observation
        assert np.array_equal(row, pr.Follower.of(battle, "p1").view().rich_observation)
        return row

    row = observed("Heatran\n- Taunt")
    assert np.array_equal(
        row, observed("Heatran @ Shuca Berry\nEVs: 252 Def\n- Taunt\n- Overheat")
    )
    fields = {name: row[place] for name, place in pr.rich_layout("gen9ou").items()}
    assert fields["own.active.0.turns.taunt"] == pytest.approx(3 / 5)
    assert (
        fields["own.active.0.last_turn.order"] < fields["foe.active.0.last_turn.order"]
    )
    assert fields["foe.active.0.last_turn.hp_lost"] == pytest.approx(0.12)
    assert fields["own.active.0.move.0.at.0.knocks_out"] == 1
    assert fields["foe.party.0.types"].sum() == 2


@pytest.mark.parametrize(
    "format",
    ["gen7doubles", "gen8singles", "gen9randomdoublesbattle", "championsdoubles"],
)
def test_rich_observations_are_those_of_views(format):
    env = pr.VecEnv(format, None, 8)
    for step in range(100):
        rows = env.rich_observations()
        assert ((rows >= 0) & (rows <= 1)).all()
        assert np.array_equal(
            rows[step % 8, 1], env.battle(step % 8).view("p2").rich_observation
        )
        run(env, 1)


def test_environments_pickle_in_mid_battle(doubles):
    env = run(
        pr.VecEnv("gen9doubles", doubles, 4, opponent="quick", compact=True, log=True),
        5,
    )
    twin = pickle.loads(pickle.dumps(env))
    assert np.array_equal(run(env, 40).observations, run(twin, 40).observations)
    assert env.battle(1).log == twin.battle(1).log
    for single in (BattleEnv(), parallel_env("gen9randombattle")):
        single.reset(seed=3)
        assert str(copy.deepcopy(single).reset()) == str(single.reset())


def test_neighbouring_seeds_never_meet():
    def starts(seed):
        env = pr.VecEnv("gen9randombattle", seed=seed)
        return {
            env.observations.tobytes(),
            *(env.reset()[0].tobytes() for _ in range(5)),
        }

    assert len(starts(42) | starts(43)) == 12


@pytest.mark.parametrize(
    "format, observation", [("gen9randombattle", "rich"), ("gen9vgc2025regi", "ids")]
)
def test_the_environments_keep_their_contracts(format, observation):
    env = gymnasium.make(
        "pokeround/Battle-v0", format=format, observation=observation
    ).unwrapped
    check_env(env)
    env.reset(seed=1)
    assert env.step(np.zeros(env.action_space.shape, int))[4]["rewritten"]
    parallel_seed_test(lambda: parallel_env(format))


def test_a_team_is_picked_from_a_backup():
    backup = f"=== [gen9ou] Stall ===\n\n{STALLS}\n\n=== [gen9ou] Fast ===\n\nZip (Jolteon)\n- Spark"
    assert pr.pick_team("gen9ou", backup, "fast").startswith("Zip (Jolteon)")
    with pytest.raises(pr.Error, match="pick_team"):
        pr.Battle("gen9ou", backup, STALLS)
    with pytest.raises(pr.Error, match="no single team"):
        pr.pick_team("gen9ou", backup, "Rain")


def python(program):
    start = "import os, threading, time, pokeround as pr\nbattle = pr.Battle('gen9randombattle')\n"
    return subprocess.run(
        [sys.executable, "-c", start + program], timeout=60, check=False
    ).returncode


@pytest.mark.parametrize(
    "work",
    [
        "battle.advise('p1', seconds=30)",
        "pr.solve(battle, 'p1', seconds=30, threads=2, evaluation=lambda b: [0.5] * len(b))",
        "[env.step(env.sample_actions()) for env in [pr.VecEnv('gen9randombattle', None, 256)] * 10**6]",
    ],
)
def test_python_exits_with_a_daemon_thread_inside(work):
    assert (
        python(
            f"threading.Thread(target=lambda: {work}, daemon=True).start(); time.sleep(0.5)"
        )
        == 0
    )


def test_the_child_of_a_fork_in_mid_step_plays_on():
    program = """
env = pr.VecEnv('gen9randombattle', None, 4096)
def play():
    while True:
        env.step(env.sample_actions())
threading.Thread(target=play, daemon=True).start()
for _ in range(10):
    time.sleep(0.02)
    if os.fork() == 0:
        env.step(env.sample_actions())
        os._exit(0)
    assert os.wait()[1] == 0
"""
    assert python(program) == 0
