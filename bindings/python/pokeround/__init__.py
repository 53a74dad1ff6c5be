"""An exact and fast simulator of Pokémon battles. docs/python.md is the manual."""

from pokeround._battle import Advice, Battle, Outcome, Outcomes
from pokeround._calc import calc, ko_chance, position, spread
from pokeround._core import Error
from pokeround._env import VecEnv
from pokeround._follow import Belief, Follower, Guess
from pokeround._inputs import Side, TeamLike
from pokeround._layout import ACTIONS, FORMATS, LAYOUT, NAMES
from pokeround._matchups import Matchups, matchups
from pokeround._priors import Priors
from pokeround._questions import all_moves, lookup, speed, tiers, versus
from pokeround._replays import Decisions, read_replays
from pokeround._rollout import Tally, rollout
from pokeround._stream import Stream
from pokeround._teams import Problem, random_team, validate_team
from pokeround._view import Active, Candidates, Member, Sighting, View, sample_world

__all__ = [
    "ACTIONS",
    "FORMATS",
    "LAYOUT",
    "NAMES",
    "Active",
    "Advice",
    "Battle",
    "Belief",
    "Candidates",
    "Decisions",
    "Error",
    "Follower",
    "Guess",
    "Matchups",
    "Member",
    "Outcome",
    "Outcomes",
    "Priors",
    "Problem",
    "Side",
    "Sighting",
    "Stream",
    "Tally",
    "TeamLike",
    "VecEnv",
    "View",
    "all_moves",
    "calc",
    "ko_chance",
    "lookup",
    "matchups",
    "position",
    "random_team",
    "read_replays",
    "rollout",
    "sample_world",
    "speed",
    "spread",
    "tiers",
    "validate_team",
    "versus",
]
