"""VecEnv, PettingZoo, matchups, Ray and the examples."""

import contextlib
import csv
import gc
import os
import re
import runpy
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import psutil
import pytest
import ray
from pettingzoo.test import parallel_api_test
from pokeround import LAYOUT, NAMES, Battle, Error, VecEnv, matchups
from pokeround.pettingzoo import parallel_env


def test_the_layout_fits_the_battle_and_the_manual(
    examples: Path, doubles: list[Path]
) -> None:
    # Each would draw its own blank genders.
    team = doubles[0].read_text().replace(" @ ", " (M) @ ", 5)
    env = VecEnv("gen9doubles", team, 1)
    battle = Battle("gen9doubles", team, team)
    env.step([[[2, 1], [3, 4]]])
    battle.step([2, 1], [3, 4])
    for side in (0, 1):
        assert np.array_equal(env.observations[0, side], battle.view(side).observation)
        masks = env.masks[0, side]
        assert [np.flatnonzero(mask).tolist() for mask in masks] == [
            sorted(actions) for actions in battle.legal_actions(side)
        ]
    species = env.observations[0, 0, LAYOUT["foe.active.1.species"]][0]
    assert NAMES["species"][species] == battle.to_proto().p2.active[1].species
    manual = (examples.parent / "docs/batches.md").read_text()
    assert f"{env.observations.shape[-1]} numbers" in manual
    assert f"2, {env.observations.shape[-1]})" in str(VecEnv.__doc__)
    assert [name for name in LAYOUT if f"`{name.split('.')[-1]}`" not in manual] == []


def test_the_winner_is_rewarded_and_the_battle_starts_anew() -> None:
    env = VecEnv("gen9singles", ["Mew\n- Surf", "Mew\n- Splash"], 64)
    ended = 0
    for _ in range(30):
        teams = env.teams.copy()
        observations, _, rewards, dones = env.step(env.sample_actions())
        uneven = dones & (teams[:, 0] != teams[:, 1])
        assert np.array_equal(rewards[uneven], 1 - 2 * teams[uneven])
        assert not rewards[~dones].any()
        assert not observations[dones][..., LAYOUT["field.turn"]].any()
        ended += uneven.sum()
    assert ended > 30


def test_a_bad_action_moves_no_battle(doubles: list[Path]) -> None:
    env = VecEnv("gen9doubles", doubles, 3)
    before, actions = env.observations.copy(), env.sample_actions().astype(np.int64)
    for bad, message in (
        (9, "battle 2, p2, slot 1"),
        (-1, "action -1"),
        (2**32 + 1, "0 to 126"),
    ):
        actions[2, 1, 0] = bad
        with pytest.raises(Error, match=message):
            env.step(actions)
    with pytest.raises(Error, match="shape"):
        env.step([0])
    assert not env.masks.flags.writeable
    observations = env.observations
    del env
    gc.collect()
    assert np.array_equal(observations, before)


@pytest.mark.parametrize("format", ["gen9singles", "gen9vgc2024regg"])
def test_pettingzoo(format: str, pool: list[Path]) -> None:
    parallel_api_test(parallel_env(format, pool), num_cycles=1000)


def test_pettingzoo_is_seeded(pool: list[Path]) -> None:
    first, second = (parallel_env("gen9doubles", pool) for _ in range(2))
    starts = [env.reset(seed=3)[0] for env in (first, second)]
    assert np.array_equal(
        starts[0]["p1"]["observation"], starts[1]["p1"]["observation"]
    )
    assert first.observation_space("p1").contains(starts[0]["p1"])


def test_matchups_keep_names_as_text(tmp_path: Path) -> None:
    teams = {'=a,"b"': "Mew\n- Surf", "<c>&": "Mew\n- Splash", "d": "Mew\n- Pound"}
    table = matchups(teams, "gen9singles", battles=50)
    assert table.rates[0].tolist() == [0.5, 1, 1]
    assert [name for name, _ in table.ranking()] == ['=a,"b"', "d", "<c>&"]
    assert next(csv.reader(table.to_csv().splitlines()))[1:3] == ['\'=a,"b"', "<c>&"]
    table.heat_map(tmp_path / "map.svg")
    assert "<c>&" in ElementTree.parse(tmp_path / "map.svg").getroot().itertext()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    # Without this file Ray asks the clouds' metadata services where it runs.
    home = tmp_path_factory.mktemp("home")
    (home / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    patch = pytest.MonkeyPatch()
    patch.setenv("HOME", str(home))
    ray.init(
        "local",
        num_cpus=2,
        include_dashboard=False,
        object_store_memory=100 << 20,
    )
    yield
    ray.shutdown()
    patch.undo()


def busy_workers() -> list[int]:
    """This process's descendants that Ray has named after a running share."""
    pids = []
    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            if "".join(child.cmdline()).startswith("ray::_play_share"):
                pids.append(child.pid)
    return pids


def test_ray_equals_threads_though_a_worker_dies(
    cluster: None, pool: list[Path]
) -> None:
    killed: list[int] = []

    def kill_one(ended: int, total: int) -> None:
        if 2 * ended >= total and not killed and (pids := busy_workers()):
            os.kill(pids[0], signal.SIGKILL)
            killed.append(pids[0])

    options: dict[str, Any] = {"battles": 400, "seed": 7}
    teams = pool * 4
    expected = matchups(teams, "gen9doubles", **options).rates
    table = matchups(teams, "gen9doubles", backend="ray", progress=kill_one, **options)
    assert killed and np.array_equal(table.rates, expected)


@pytest.mark.parametrize(
    ("command", "printed"),
    [
        ("expectiminimax.py --battles 10", r"won ([6-9]|10) of 10"),
        ("self_play.py", r"won [7-9]\d%"),
        ("ray_matchups.py --battles 100", r"gen9doubles-rain,0\.5000,"),
    ],
)
def test_examples(
    command: str,
    printed: str,
    examples: Path,
    request: pytest.FixtureRequest,
    monkeypatch: pytest.MonkeyPatch,
    capsys: pytest.CaptureFixture[str],
) -> None:
    if command.startswith("ray"):
        request.getfixturevalue("cluster")
    monkeypatch.setattr(sys, "argv", command.split())
    runpy.run_path(str(examples / "python" / sys.argv[0]), run_name="__main__")
    assert re.search(printed, capsys.readouterr().out)


@pytest.mark.parametrize(
    "page, printed",
    [("python", "Earthquake vs."), ("search", "RatedChoice"), ("training", "Turn 1")],
)
def test_the_manual_runs(
    page: str,
    printed: str,
    examples: Path,
    monkeypatch: pytest.MonkeyPatch,
    capsys: pytest.CaptureFixture[str],
) -> None:
    monkeypatch.chdir(examples.parent)
    blocks = re.findall(
        r"```python\n(.*?)```", Path(f"docs/{page}.md").read_text(), re.DOTALL
    )
    exec("\n".join(blocks), {})  # noqa: S102
    assert printed in capsys.readouterr().out
