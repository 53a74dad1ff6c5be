import os
import pickle
import signal
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pokeround as pr
import pytest
from pokeround import Battle, Error

GARCHOMP = (
    "Garchomp @ Life Orb\nEVs: 252 Atk\nAdamant Nature\n- Earthquake\n- Stone Edge"
)


def duel() -> Battle:
    foe = {"species": "Blissey", "moves": ["Splash"], "stats": {"def": 300}}
    return Battle.from_proto(pr.position("gen9singles", GARCHOMP, foe))


def finish(battle: Battle) -> str:
    while not battle.over:
        battle.step(battle.choose("p1"), battle.choose("p2"))
    return battle.log


def test_copies_and_pickles_play_on_alike(doubles: list[Path]) -> None:
    battle = Battle("gen9doubles", *doubles, seed=4)
    battle.step([3, 1], "team 21")
    battle.step("default", "default")
    others = [battle.copy(), pickle.loads(pickle.dumps(battle))]
    assert len({battle, *others, Battle.from_proto(battle.to_proto())}) == 1
    assert others[1].view("p1") == battle.view("p1")
    lucky = battle.copy(seed=5)
    log = finish(battle)
    assert battle != others[0]
    assert [finish(other) for other in others] == [log, log]
    assert finish(lucky) != log


def test_every_listed_choice_is_legal(doubles: list[Path]) -> None:
    battle = Battle("gen9vgc2024regg", *doubles)
    assert len(battle.legal_choices("p1")) == 6 * 5 * 4 * 3
    while not battle.over:
        reply = battle.choose("p2")
        for choice in battle.legal_choices("p1"):
            battle.copy().step(choice, reply)
        battle.step(battle.choose("p1"), reply)


def test_numbers_mean_the_same_as_text() -> None:
    by_text, by_number = duel(), duel()
    by_text.step("move Stone Edge", "move 1")
    by_number.step(pr.ACTIONS.index("move 2"), by_number.legal_actions("p2")[0][0])
    assert by_text == by_number != duel()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda b: b.step("move 3", "move 1"), "p1: .*no move 3"),
        (lambda b: b.step(127, 9), "from 0 to 126"),
        (lambda b: b.view("p3"), "a side is"),
        (lambda b: b.advise("p1", policy="best"), "a policy is"),
        (lambda b: b.advise("p1", playout_turns=0, evaluation=lambda _: 2), "0 to 1"),
        (lambda b: b.rollout(battles=0), "battles must be"),
        (lambda b: b.guess("p2", 1, "Blissey\n- Sofboiled"), "Soft-Boiled"),
        (lambda b: Battle("gen9singels", GARCHOMP, GARCHOMP), "gen9singles"),
        (lambda b: Battle("gen9doubles", GARCHOMP, GARCHOMP), "p1: the team has 1"),
        (lambda b: Battle.from_proto({"formt": "gen9ou"}), "formt"),
    ],
)
def test_bad_input_changes_nothing(call: Callable[[Battle], Any], message: str) -> None:
    battle = duel()
    with pytest.raises(Error, match=message):
        call(battle)
    assert battle == duel()


def test_edits() -> None:
    battle = duel()
    battle.step("move 1", "move 1")
    with battle.edit() as state:
        state.p2.active[0].hp_percent = 50
        state.p2.active[0].status = "brn"
        state.p2.active[0].boosts.spe = 2
        state.field.weather = "Rain"
    battle.guess("p2", 1, "Blissey @ Leftovers\nEVs: 252 HP\n- Soft-Boiled")
    foe = battle.to_proto().p2.active[0]
    assert (foe.max_hp, foe.item, foe.moves) == (714, "Leftovers", ["Soft-Boiled"])
    assert abs(foe.hp - 357) <= 1 and foe.boosts.spe == 2
    assert battle.view("p1").field == {"Rain": 5}
    before = battle.copy()
    with pytest.raises(Error, match=r"p1.active\[0\].hp"), battle.edit() as state:
        state.p1.active[0].hp = 999
    assert battle == before


def test_outcomes_agree_with_the_calculator() -> None:
    battle = duel()
    outcomes = battle.outcomes("move 2", "move 1", critical_hits=False)
    assert outcomes.unexplored == 0
    assert sum(outcome.probability for outcome in outcomes) == pytest.approx(1)
    assert outcomes[0].probability == pytest.approx(0.2)
    lost = {651 - after.to_proto().p2.active[0].hp for _, after in outcomes}
    rolls = pr.calc(battle, "Stone Edge").attacks[0].hits[0].rolls
    assert lost == {0, *(min(651, roll) for roll in rolls)}


def test_outcomes_keep_to_their_memory() -> None:
    battle = duel()
    whole = battle.outcomes("move 2", "move 1")
    some = battle.outcomes("move 2", "move 1", limit=2_000_000, megabytes=2)
    assert 0 < len(some) <= min(len(whole), 200)
    total = sum(outcome.probability for outcome in some)
    assert total + some.unexplored == pytest.approx(1)


def test_knock_outs_and_spreads() -> None:
    state = pr.position("gen9", GARCHOMP, {"set": "Pikachu", "hp": 1})
    assert pr.ko_chance(state, "Stone Edge", turns=3) == 1
    assert pr.ko_chance(state, "Stone Edge", risks={"misses": True}) == pytest.approx(
        0.8
    )
    # Its Speed is 240 without EVs, and Raikou's 266.
    found = pr.spread("gen9singles", "Garchomp", {"kind": "OUTSPEED", "foe": "Raikou"})
    assert found.possible and found.evs.spe == 4 * 27


def test_search_finds_the_only_win() -> None:
    own = {"species": "Snorlax", "hp": 1, "moves": ["Body Slam", "Quick Attack"]}
    foe = {"species": "Jolteon", "hp": 1, "moves": ["Thunderbolt"]}
    battle = Battle.from_proto(pr.position("gen9singles", own, foe))
    ranking = battle.advise("p1", playouts=400, threads=2)
    assert ranking[0].choice.startswith("move 2") and ranking[0].win_rate == 1
    assert ranking[-1].win_rate == 0


def test_search_calls_back(doubles: list[Path]) -> None:
    battle = Battle("gen9doubles", *doubles)
    ranking = battle.advise(
        "p2",
        playouts=40,
        threads=2,
        policy=lambda b, side: "default",
        evaluation=lambda b: 0.25,
    )
    assert {advice.win_rate for advice in ranking} == {0.75}
    with pytest.raises(ZeroDivisionError):
        battle.advise("p1", threads=2, evaluation=lambda b: 1 / 0)


def test_rollouts_depend_on_the_seed_alone(doubles: list[Path]) -> None:
    one = pr.rollout("gen9doubles", *doubles, battles=200, threads=1)
    assert one == pr.rollout("gen9doubles", *doubles, battles=200, threads=2)
    assert one != pr.rollout("gen9doubles", *doubles, battles=200, seed=2)
    assert one.battles == 200 and one.interval[0] < one.win_rate < one.interval[1]


@pytest.mark.parametrize(
    "work",
    [
        lambda teams: pr.rollout("gen9doubles", *teams, battles=10**9),
        lambda teams: pr.matchups(teams, "gen9doubles", battles=10**9),
        lambda teams: Battle("gen9doubles", *teams).advise(0, seconds=9999, threads=2),
    ],
)
def test_long_work_answers_ctrl_c(
    doubles: list[Path], work: Callable[[Any], Any]
) -> None:
    # The timer is a Python thread, so it fires only if the GIL is free.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        work(doubles)
    signal.signal(signal.SIGINT, before)
