import pickle

import numpy as np
import pokeround as pr
import pytest


def test_a_problem_has_its_pokemon_and_its_cause():
    team = "Mew\nEVs: 1 HP\n- Psychic\n\nDragonite\nEVs: 1 HP\n- Psychic"
    [problem] = pr.validate_team("gen9ou", team)
    assert (problem.pokemon, problem.cause) == (1, "move")
    assert problem.text == "Dragonite cannot learn Psychic."
    assert pr.validate_team("vgc", team)[0].pokemon is None


def test_random_teams_are_legal_and_follow_the_seed():
    team = pr.random_team("vgc", seed=4)
    assert pr.validate_team("vgc", team) == []
    assert team == pr.random_team("vgc", seed=4) != pr.random_team("vgc", seed=5)


def test_a_random_battle_needs_no_teams():
    name = "gen9randombattle"
    first, again, other = (pr.Battle(name, seed=seed).to_proto() for seed in (1, 1, 2))
    assert first == again != other
    assert pr.rollout(name, battles=200, threads=1) == pr.rollout(name, battles=200)
    first = pr.VecEnv(name, num_envs=2).reset()[0]
    assert not np.array_equal(first[0], first[1])


def test_an_error_has_its_cause_and_places_as_data():
    with pytest.raises(pr.Error) as caught:
        pr.Battle("gen9ou", "Mew\n- Psychic", "Mew\n- Spoer")
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert error.places == ("p2", "line 2")
        assert error.cause.startswith('unknown move "Spoer"')
