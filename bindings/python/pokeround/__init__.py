"""An exact and fast simulator of Pokémon battles. docs/python.md is the manual."""

from pokeround._battle import Advice, Battle, Outcome, Outcomes
from pokeround._bot import Bot, Play, Review, ReviewedDecision, review
from pokeround._calc import calc, ko_chance, position, spread
from pokeround._core import Error, __version__
from pokeround._env import VecEnv
from pokeround._follow import Belief, Follower, Guess
from pokeround._inputs import Side, TeamLike
from pokeround._layout import (
    ACTIONS,
    FORMATS,
    LAYOUT,
    NAMES,
    compact_actions,
    rich_layout,
)
from pokeround._matchups import Matchups, matchups
from pokeround._priors import Priors
from pokeround._questions import all_moves, lookup, speed, tiers, versus
from pokeround._replays import Decisions, read_replays
from pokeround._rollout import Tally, rollout
from pokeround._solve import RatedChoice, Strategy, solve
from pokeround._stream import Stream
from pokeround._teams import Problem, pick_team, random_team, validate_team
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
    "Bot",
    "Candidates",
    "Decisions",
    "Error",
    "Follower",
    "Guess",
    "Matchups",
    "Member",
    "Outcome",
    "Outcomes",
    "Play",
    "Priors",
    "Problem",
    "RatedChoice",
    "Review",
    "ReviewedDecision",
    "Side",
    "Sighting",
    "Strategy",
    "Stream",
    "Tally",
    "TeamLike",
    "VecEnv",
    "View",
    "__version__",
    "all_moves",
    "calc",
    "compact_actions",
    "ko_chance",
    "lookup",
    "matchups",
    "pick_team",
    "position",
    "random_team",
    "read_replays",
    "review",
    "rich_layout",
    "rollout",
    "sample_world",
    "solve",
    "speed",
    "spread",
    "tiers",
    "validate_team",
    "versus",
]
