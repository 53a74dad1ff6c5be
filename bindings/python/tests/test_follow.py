import json
import pickle

import numpy as np
import pokeround as pr
import pytest


@pytest.fixture
def logs(examples):
    return examples / "logs"


@pytest.fixture
def duel(logs):
    return (logs / "duel.log").read_text()


def as_p1(logs, log, sets="duel-sets.txt", **options):
    priors = pr.Priors("gen9ou", logs / sets) if sets else None
    team = logs / "duel-p1.txt"
    return pr.Follower.from_log(log, priors, viewer="p1", team=team, **options)


def left(follower):
    return {
        belief.species: [g.set.split("\n")[0] for g in belief.guesses if g.probability]
        for belief in follower.beliefs()
    }


def test_order_and_silence_rule_sets_out(logs, duel):
    assert [len(sets) for sets in left(as_p1(logs, duel, turn=1)).values()] == [2, 2]
    follower = as_p1(logs, duel)
    assert left(follower) == {
        "Heatran": ["Heatran (M) @ Choice Scarf"],
        "Gyarados": ["Gyarados (F) @ Heavy-Duty Boots"],
    }
    assert [belief.guesses[1].turn for belief in follower.beliefs()] == [1, 2]


def test_ranges_need_no_priors(logs, duel):
    ranges = {r["stat"]: r for r in as_p1(logs, duel, sets=None).ranges()["Heatran"]}
    # Garchomp has 303, which no Heatran reaches without help.
    assert [(w["item"], w["least"]) for w in ranges["spe"]["ways"]] == [
        ("Choice Scarf", 202)
    ]
    assert any(w["least"] <= 359 <= w["most"] for w in ranges["spa"]["ways"])


def test_contradicted_priors_give_way_to_broad_sets(logs, duel):
    follower = as_p1(logs, duel.replace("Flash Cannon", "Steel Beam"))
    likely = [g for g in follower.beliefs()[0].guesses if g.probability]
    assert all(g.broad and "Steel Beam" in g.set for g in likely)
    assert sum(g.probability for g in likely) == pytest.approx(1)


def test_a_world_keeps_what_has_shown(logs, duel):
    follower = as_p1(logs, duel)
    for seed in range(5):
        world = follower.sample_world(seed)
        assert world.view("p1").foes == follower.view().foes
        assert world.to_proto().p2.active[0].item == "Heavy-Duty Boots"


def test_a_screen_that_the_hit_breaks_does_not_soften_it(logs, duel):
    head = duel[: duel.index("|c|Ben")]
    log = head + (
        "|\n|move|p1a: Garchomp|Reflect|p1a: Garchomp\n|-sidestart|p1: Ada|Reflect\n"
        "|move|p2a: Heatran|Splash|p2a: Heatran\n|\n|upkeep\n|turn|2\n"
        "|\n|move|p1a: Garchomp|Splash|p1a: Garchomp\n"
        "|move|p2a: Heatran|Brick Break|p1a: Garchomp\n|-sideend|p1: Ada|Reflect\n"
        "|-damage|p1a: Garchomp|85/100\n|\n|upkeep\n|turn|3\n"
    )
    team = "Garchomp\n- Reflect\n- Splash\n\nCorviknight\n- Roost"
    priors = pr.Priors("gen9ou", "Heatran\n- Splash\n- Brick Break")
    follower = pr.Follower.from_log(log, priors, viewer="p1", team=team)
    first = follower.beliefs()[0].guesses[0]
    assert (first.probability, first.broad) == (1, False)


def test_a_contradiction_changes_nothing(duel):
    follower = pr.Follower()
    follower.feed(duel)
    before = follower.board()
    with pytest.raises(pr.Error, match="line 37"):
        follower.feed("|switch|p2a: Mew|Mew|100/100")
    with pytest.warns(UserWarning, match="mystery"):
        follower.feed("|mystery|1")
    assert follower.board() == before


def test_saved_forms_read_alike(duel, tmp_path):
    page = f'<!DOCTYPE html>\n<script type="text/plain" class="battle-log-data">{duel}</script>'
    forms = [
        duel.replace("\n", "\r\n").encode("utf-16"),
        json.dumps({"id": "gen9ou-1", "log": duel}).encode(),
        json.dumps({"log": duel.splitlines()}).encode(),
        page.replace("100/100", "100\\/100").encode(),
    ]
    boards = [pr.Follower.from_log(form).board() for form in forms]
    assert boards == [pr.Follower.from_log(duel).board()] * len(forms)


def test_an_oversized_team_is_read_up_to_its_seventh(duel):
    names = ["Mew", "Eevee", "Ditto", "Pichu", "Zorua", "Toxel"]
    log = duel.replace(
        "|teampreview", "".join(f"|poke|p2|{n}|\n" for n in names) + "|teampreview"
    ).replace("|teamsize|p2|2", "|teamsize|p2|8")
    for turn, name in enumerate(names, 4):
        log += f"|\n|switch|p2a: {name}|{name}|100/100\n|\n|upkeep\n|turn|{turn}\n"
    with pytest.warns(UserWarning, match="more than six|seventh") as notes:
        assert pr.Follower.from_log(log).turn == 7
    assert len(notes) == 2


@pytest.mark.parametrize("seed", range(5))
def test_a_followed_battle_has_the_view_of_one_played_here(doubles, seed):
    battle = pr.Battle("gen9doubles", *doubles, seed=seed)
    follower, told = pr.Follower(), 0
    while not battle.over:
        lines = battle.showdown_log("p2")
        follower.feed([*lines[told:], "|request|" + json.dumps(battle.request("p2"))])
        told = len(lines)
        played, read = battle.view("p2"), follower.view()
        assert np.array_equal(played.observation, read.observation)
        assert np.array_equal(played.action_mask, read.action_mask)
        battle.step(*(battle.choose(side, "greedy") for side in (0, 1)))
    assert pr.Follower.of(battle, "p2").winner == battle.winner


def test_replays_become_arrays(duel, tmp_path):
    (tmp_path / "good.log").write_text(duel + "|win|Ben\n")
    (tmp_path / "bad.log").write_text("no battle")
    with pytest.warns(UserWarning, match="bad.log"):
        data = pr.read_replays(tmp_path)
    assert [path.name for path in data.skipped] == ["bad.log"]
    assert data.side[:6].tolist() == [0, 1] * 3
    assert data.result[:2].tolist() == [-1, 1]
    # Leads, then Stealth Rock and Flash Cannon, then Earthquake and a switch.
    assert data.actions[:6, 0].tolist() == [1, 1, 9, 9, 14, 2]
    assert data.masks[np.arange(6), 0, data.actions[:6, 0]].all()
    moves = data.observations[4, pr.LAYOUT["foe.roster.0.moves"]]
    assert pr.NAMES["move"][moves[0]] == "Flash Cannon"


def test_knowledge_by_hand_survives(doubles):
    battle = pr.Battle("gen9doubles", *doubles)
    battle.step("team 12", "team 12")
    lead = battle.view("p1").foe_active[0].species
    battle.know("p2", [{"species": lead, "moves": ["Splash"]}])
    with battle.edit() as state:
        state.p1.active[0].hp_percent = 50
    for other in (battle, pickle.loads(pickle.dumps(battle))):
        assert other.view("p1").foes[0].moves == ("Splash",)
        assert other.view("p1").foes[0].item is None
    assert lead in str(battle)


def test_a_rule_is_read_with_any_spaces(examples):
    log = (examples / "logs/duel.log").read_text()
    spaced = log.replace("Sleep Clause", "Sleep\N{NO-BREAK SPACE}Clause")
    follower = pr.Follower.from_log(spaced, turn=2)
    clean = pr.Follower.from_log(log, turn=2)
    assert follower.sample_world(1).to_proto() == clean.sample_world(1).to_proto()
