import json
import random
import warnings

import numpy as np
import pokeround as pr
import pytest
from poke_env.player import MaxBasePowerPlayer, RandomPlayer
from pokeround.poke_env import PokeroundPlayer, play

OWN = "Garchomp\n- Earthquake\n- Splash\n\nMew\n- Splash\n\nBlissey\n- Splash"
FOE = "Heatran\n- Flash Cannon\n\nRaichu\n- Surf"


@pytest.fixture
def battle():
    battle = pr.Battle("gen9ou@@@Terastal Clause", OWN, FOE)
    battle.step("default", "default")
    return battle


def test_a_battle_a_view_and_a_follower_are_solved(battle):
    priors = pr.Priors("gen9ou", FOE)
    for strategy in (
        pr.solve(battle, "p1", playouts=1000),
        pr.solve(battle.view("p1"), sets=[FOE], playouts=1000),
        pr.solve(pr.Follower.of(battle, "p1", priors), playouts=1000),
    ):
        assert strategy.choices[0][:2] == ("move 1", "Earthquake")
        assert strategy.draw(1) in battle.legal_choices("p1")
        assert {rated.words for rated in strategy.answers} == {
            "Flash Cannon",
            "Switch to Raichu",
        }
        assert sum(rated.probability for rated in strategy.choices) == pytest.approx(1)


def test_an_evaluation_and_priors_get_batches(battle):
    sizes = []

    def likes_mew(battles):
        sizes.append(len(battles))
        return [
            float(each.to_proto().p1.active[0].species == "Mew") for each in battles
        ]

    def even(battles):
        return np.ones((len(battles), 2, 1, len(pr.ACTIONS)))

    def no_switch(battles):
        return even(battles) * [
            not action.startswith("switch") for action in pr.ACTIONS
        ]

    found = pr.solve(
        battle, "p1", playouts=100, evaluation=likes_mew, priors=even, batch=8
    )
    assert found.choices[0].words == "Switch to Mew"
    assert 1 < max(sizes) <= 8
    undecided = pr.solve(
        battle, "p1", playouts=8, evaluation=lambda b: [0.5] * len(b), priors=no_switch
    )
    assert undecided.choices[0].choice.startswith("move")


@pytest.mark.parametrize(
    "options, error, words",
    [
        ({"evaluation": lambda b: [2] * len(b)}, pr.Error, "from 0 to 1"),
        ({"evaluation": lambda b: [np.nan] * len(b)}, pr.Error, "from 0 to 1"),
        ({"priors": lambda b: [1]}, pr.Error, "shape"),
        ({"evaluation": lambda b: 1 / 0}, ZeroDivisionError, "zero"),
        ({"evaluation": "best"}, pr.Error, "hand-made"),
        ({"sets": [FOE]}, TypeError, "View"),
    ],
)
def test_bad_arguments_are_named(battle, options, error, words):
    with pytest.raises(error, match=words):
        pr.solve(battle, "p1", playouts=50, **options)


@pytest.mark.parametrize(
    "format",
    [
        "gen9randombattle",
        "gen8randombattle",
        "gen7randombattle",
        "gen9randomdoublesbattle",
    ],
)
@pytest.mark.parametrize("requests_lead", [False, True])
def test_the_bot_answers_each_request_once(format, requests_lead):
    bot, wins = pr.Bot(playouts=60, seed=1), 0
    for seed in range(3):
        battle, heard = pr.Battle(format, seed=seed), 0
        with warnings.catch_warnings(action="error"):
            while not battle.over:
                lines = battle.showdown_log("p2")
                request = ["|request|" + json.dumps(battle.request("p2"))]
                parts = (
                    [request, lines[heard:]]
                    if requests_lead
                    else [lines[heard:], request]
                )
                assert bot.hear(parts[0]) == []
                choices, heard = bot.hear(parts[1]), len(lines)
                assert len(choices) == battle.must_choose("p2")
                battle.step(battle.choose("p1"), *choices)
            assert bot.hear(battle.showdown_log("p2")[heard:]) == []
        wins += battle.winner == "p2"
    assert wins == 3


@pytest.mark.parametrize("foe, naive", [("greedy", True), ("search:60", False)])
def test_the_bot_learns_how_naive_its_foe_is(foe, naive):
    bot = pr.Bot(playouts=100, seed=1)
    for seed in range(3):
        battle, heard = pr.Battle("gen9randombattle", seed=seed), 0
        while not battle.over:
            lines = battle.showdown_log("p2")
            request = "|request|" + json.dumps(battle.request("p2"))
            choices, heard = bot.hear([*lines[heard:], request]), len(lines)
            battle.step(battle.choose("p1", foe), *choices)
        bot.hear(battle.showdown_log("p2")[heard:])
    assert bot.naivety > 0.6 if naive else bot.naivety < 0.4


def test_a_review_tells_a_blunder_from_luck():
    battle = pr.Battle(
        "gen9ou@@@Terastal Clause",
        "Dugtrio\n- Earthquake\n- Splash",
        "Heatran @ Choice Specs\n- Flamethrower",
    )
    battle.step("default", "default")
    battle.step("move splash", "move 1")
    review = pr.review(
        pr.Follower.of(
            battle, "p1", pr.Priors("gen9ou", "Heatran @ Choice Specs\n- Flamethrower")
        )
    )
    (turn,) = review.decisions
    assert turn.chance > 0.95 and turn.play < -0.9 and abs(turn.luck) < 0.05
    assert turn.p1[:2] == ("Splash", "Earthquake") and turn.p1.cost > 0.9
    assert (review.winner, review.last_chance) == ("p2", 0)
    assert "Better: Earthquake" in str(review) and review.chart().startswith("<svg")


def test_poke_envs_players_battle_here():
    def player(kind):
        return kind(battle_format="gen9randombattle", start_listening=False)

    random.seed(1)  # poke-env's players draw from the global generator.
    tally = play(player(MaxBasePowerPlayer), player(RandomPlayer), 10)
    assert tally.battles == 10 and tally.p1_wins >= 7
    bot = PokeroundPlayer(playouts=60, seed=1)
    assert play(bot, player(RandomPlayer), 2).p1_wins == bot.n_won_battles == 2
    with pytest.raises(pr.Error, match="server_configuration"):
        PokeroundPlayer(start_listening=True)


@pytest.mark.parametrize("sheets", [False, True])
def test_the_player_plays_vgc(doubles, sheets):
    options = {
        "battle_format": "gen9vgc2025regi",
        "accept_open_team_sheet": sheets,
        "start_listening": False,
    }
    own, other = (path.read_text() for path in doubles)
    bot = PokeroundPlayer(playouts=300, seed=1, team=own, **options)
    random.seed(1)
    assert play(bot, RandomPlayer(team=other, **options), 2).p1_wins == 2


def test_rollouts_and_matchups_take_a_policy(battle, doubles):
    assert (
        battle.rollout(battles=20, policy="search:30").win_rate
        > battle.rollout().win_rate
    )
    tables = [
        pr.matchups(doubles, "gen9doubles", battles=6, policy="search:20", threads=n)
        for n in (1, 2)
    ]
    assert np.array_equal(tables[0].rates, tables[1].rates)
    assert "20 play-outs" in tables[0].heat_map()
