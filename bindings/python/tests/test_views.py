"""Pairs of battles that differ in one secret, and the moments when it shows."""

import numpy as np
import pytest
from pokeround import ACTIONS, Battle, Error, VecEnv, sample_world

OWN = "Snorlax\n- Tackle\n- Splash\n- Rest\n\nPikachu\n- Splash"


def start(foe: str, format: str = "gen9singles", open_sheets: bool = False) -> Battle:
    battle = Battle(format, OWN, foe, open_sheets=open_sheets)
    if battle.phase == "team_preview":
        battle.step("default", "default")
    return battle


@pytest.mark.parametrize(
    ("secret", "plain"),
    [
        ("Mew @ Light Clay\n- Reflect", "Mew\n- Reflect"),
        ("Mew @ Damp Rock\n- Rain Dance", "Mew\n- Rain Dance"),
        ("Mew @ Choice Band\n- Splash\n- Toxic", "Mew\n- Splash"),
        ("Mew\nAbility: Shadow Tag\n- Splash", "Mew\n- Splash"),
        ("Mew\nEVs: 252 HP\nTera Type: Fire\n- Splash", "Mew\n- Splash"),
        ("Mew\n- Imprison\n- Rest", "Mew\n- Imprison"),
    ],
)
def test_a_secret_stays_one(secret: str, plain: str) -> None:
    battles = [start(secret), start(plain)]
    for _ in range(4):
        for battle in battles:
            battle.step("move Splash", "move 1")
        first, second = (battle.view("p1") for battle in battles)
        assert battles[0] != battles[1] and first == second
        assert np.array_equal(first.observation, second.observation)
        assert first.legal_choices() == second.legal_choices()


def test_what_acts_is_revealed() -> None:
    foe = (
        "Gyarados @ Rocky Helmet\nAbility: Intimidate\n- Splash\n- Surf\n\nMew\n- Toxic"
    )
    battle = start(foe)
    seen, unseen = battle.view("p1").foes
    assert (seen.ability, seen.item, seen.moves) == ("Intimidate", None, ())
    assert (unseen.species, unseen.seen, unseen.ability) == ("Mew", False, None)
    battle.step("move Tackle", "move Splash")
    seen = battle.view("p1").foes[0]
    assert (seen.item, seen.moves) == ("Rocky Helmet", ("Splash",))
    assert 80 < seen.hp_percent < 100
    assert battle.view("p1").active[0].boosts == {"atk": -1}
    assert start(foe, open_sheets=True).view("p1").foes[1].moves == ("Toxic",)
    assert len(start(foe, "gen9randombattle").view("p1").foes) == 1


def test_regenerator_heals_unseen() -> None:
    battle = start("Mew\nAbility: Regenerator\n- Splash\n\nDitto\n- Splash")
    battle.step("move Tackle", "move 1")
    before = battle.view("p1").foes[0]
    battle.step("move Splash", "switch 2")
    assert battle.view("p1").foes[0] == before and before.hp_percent < 100
    assert battle.view("p2").party[1].hp == battle.view("p2").party[1].max_hp


def test_illusion_fools_until_it_breaks() -> None:
    battle = start("Zoroark\n- Nasty Plot\n\nGengar\n- Splash")
    battle.step("move Splash", "move 1")
    view = battle.view("p1")
    assert (view.foe_active[0].species, view.foe_active[0].types) == (
        "Gengar",
        ("Ghost", "Poison"),
    )
    assert [foe.moves for foe in view.foes] == [(), ("Nasty Plot",)]
    battle.step("move Tackle", "move 1")
    view = battle.view("p1")
    assert view.foe_active[0].species == "Zoroark"
    assert [(foe.seen, foe.moves) for foe in view.foes] == [
        (True, ("Nasty Plot",)),
        (False, ()),
    ]


def test_worlds_take_the_sets_that_fit() -> None:
    battle = start("Mew @ Leftovers\n- Splash\n- Toxic")
    battle.step("move Splash", "move Splash")
    sets = ["Mew\n- Surf", "Mew\n- Splash\n- Fly", "Mew\n- Dig\n- Splash"]
    worlds = [sample_world(battle.view("p1"), sets, seed) for seed in range(20)]
    assert {tuple(world.to_proto().p2.active[0].moves) for world in worlds} == {
        ("Splash", "Fly"),
        ("Splash", "Dig"),
    }
    with pytest.raises(Error, match="no candidate set for Mew"):
        sample_world(battle.view("p1"), OWN)


def test_a_refused_switch_shows_the_trap() -> None:
    env = VecEnv(
        "gen9singles", "Mew\nAbility: Arena Trap\n- Splash\n\nDitto\n- Splash", 1
    )
    switch, move = ACTIONS.index("switch 2"), ACTIONS.index("move 1")
    env.step([[1, 1]])
    before = env.observations.copy()
    assert env.masks[0, :, 0, switch].all()
    env.step([[switch, move]])
    assert np.array_equal(env.observations, before)
    assert env.masks[0, :, 0, switch].tolist() == [False, True]
    env.step([[move, move]])
    assert not np.array_equal(env.observations, before)
