"""Whether a team is legal, and random teams."""

import warnings
from typing import NamedTuple

from pokeround import _core
from pokeround._core import Error
from pokeround._errors import located
from pokeround._inputs import TeamLike, bytes_in, path_in, seed_of
from pokeround.proto.team_pb2 import TeamProblem


class Problem(NamedTuple):
    """One reason why a team is not legal."""

    pokemon: int | None
    """Its place in the team, from 0. None for the team as a whole."""
    cause: str
    """Such as "move", "ban" or "clause": see docs/legality.md."""
    text: str


def validate_team(format: str, team: TeamLike) -> list[Problem]:
    """What the format does not allow; empty for a legal team.

    A team that cannot be read raises.
    """
    _core.slots(format)  # An unknown format is no fault of the team.
    place = path_in(team) or "team"
    try:
        problems, notes = _core.validate(format, bytes_in(team))
    except Error as error:
        raise located(place, error) from None
    for note in notes:
        warnings.warn(f"{place}: {note}", stacklevel=2)
    return [
        Problem(
            None if pokemon < 0 else pokemon,
            TeamProblem.Cause.Name(cause).lower(),
            text,
        )
        for pokemon, cause, text in problems
    ]


def random_team(format: str = "gen9randombattle", *, seed: int = 1) -> str:
    """A Random Battle's team as a paste, or in another format a random legal one."""
    return _core.export_team(format, _core.deal(format, seed_of(seed), 0))


def pick_team(format: str, backup: TeamLike, name: str | int) -> str:
    """One team of a backup, by its name or its number from 1, as an export."""
    place = path_in(backup) or "backup"
    _core.slots(format)  # An unknown format is no fault of the backup.
    try:
        team, notes = _core.pick_team(format, bytes_in(backup), str(name))
    except Error as error:
        raise located(place, error) from None
    for note in notes:
        warnings.warn(f"{place}: {note}", stacklevel=2)
    return team
