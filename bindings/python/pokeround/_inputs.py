"""Arguments as people give them: sides, numbers, teams and messages."""

import operator
import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, TypeAlias

from google.protobuf import json_format
from google.protobuf.message import Message

from pokeround import _core
from pokeround._core import Error
from pokeround._errors import located

Side: TypeAlias = Literal["p1", "p2", 0, 1]
TeamLike: TypeAlias = str | bytes | os.PathLike[str] | Message
"""A team's file, its text in any form that people save, or a Team message."""
Pool: TypeAlias = TeamLike | Iterable[TeamLike] | Mapping[str, TeamLike]
"""A folder of team files, several teams, or teams by their names."""

SIDES = ("p1", "p2")
_MOST_BYTES = 4 << 20
MOST_REPORT_BYTES = 128 << 20


def side_of(side: Side) -> int:
    if side in (0, "p1"):
        return 0
    if side in (1, "p2"):
        return 1
    raise Error(f'a side is "p1", "p2", 0 or 1, not {side!r}')


def whole(name: str, value: int, least: int, most: int = 2_000_000_000) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise Error(f"{name} must be from {least} to {most}, not {number}")
    return number


def seed_of(seed: int) -> int:
    return whole("seed", seed, 0, 2**64 - 1)


def threads_of(threads: int) -> int:
    return whole("threads", threads, 0, 1024)


def seconds_of(seconds: float) -> float:
    if not 0 < seconds <= 1e6:
        raise Error(f"seconds must be above 0 and up to a million, not {seconds}")
    return float(seconds)


def share_of(name: str, share: float) -> float:
    if not 0 <= share <= 1:
        raise Error(f"{name} must be from 0 to 1, not {share}")
    return float(share)


def budget_of(
    playouts: int | None, seconds: float | None, threads: int, seed: int
) -> tuple[int, float, int, int]:
    return (
        0 if playouts is None else whole("playouts", playouts, 1),
        0.0 if seconds is None else seconds_of(seconds),
        threads_of(threads),
        seed_of(seed),
    )


def saved(text: str, path: str | os.PathLike[str] | None) -> str:
    """`text`, which is also written to `path` if that is given."""
    if path is not None:
        _core.write_file(os.fsencode(path), text)
    return text


def path_in(source: object) -> Path | None:
    """The file that `source` names. Text has a line break, a | or a {."""
    if isinstance(source, os.PathLike):
        return Path(source)
    if isinstance(source, str) and source and not any(c in source for c in "\n\r|{"):
        return Path(source)
    return None


def bytes_in(source: TeamLike, most: int = _MOST_BYTES) -> bytes:
    if (path := path_in(source)) is not None:
        with path.open("rb") as file:
            return file.read(most + 1)
    if isinstance(source, Message):
        return json_format.MessageToJson(source).encode()
    if isinstance(source, str):
        return source.encode()
    if isinstance(source, bytes):
        return source
    raise TypeError(f"expected a path, text or a message, not {type(source).__name__}")


def read_named_team(
    format: str, team: TeamLike, label: str, plays: bool = True, depth: int = 3
) -> tuple[_core.Team, list[str]]:
    """The team and its nicknames. Warnings go `depth` frames up."""
    _core.slots(format)  # An unknown format is no fault of the team.
    place = path_in(team) or label
    try:
        read, nicknames, notes = _core.parse_team(format, bytes_in(team), plays)
    except Error as error:
        raise located(place, error) from None
    for note in notes:
        warnings.warn(f"{place}: {note}", stacklevel=depth)
    return read, nicknames


def read_team(
    format: str, team: TeamLike, label: str, plays: bool = True
) -> _core.Team:
    return read_named_team(format, team, label, plays, depth=4)[0]


def named_teams(pool: Pool) -> list[tuple[str, TeamLike]]:
    """A folder's files come in order of name."""
    named: list[tuple[str, TeamLike]]
    if isinstance(pool, Mapping):
        named = [(str(name), team) for name, team in pool.items()]
    else:
        teams: list[TeamLike]
        if (folder := path_in(pool)) is not None and folder.is_dir():
            teams = [
                path
                for path in sorted(folder.iterdir())
                if path.suffix.lower() in (".txt", ".json")
                and path.is_file()
                and not path.name.startswith(".")
            ]
        elif isinstance(pool, str | bytes | os.PathLike | Message):
            teams = [pool]
        else:
            teams = list(pool)
        named = [
            (path.stem if (path := path_in(team)) else f"team {number}", team)
            for number, team in enumerate(teams, 1)
        ]
    return [(name.encode(errors="replace").decode(), team) for name, team in named]


def read_pool(
    format: str, pool: Pool, plays: bool = True
) -> tuple[list[str], list[_core.Team]]:
    """The names and the teams."""
    named = named_teams(pool)
    return (
        [name for name, _ in named],
        [read_team(format, team, name, plays) for name, team in named],
    )


def _plain(value: Any) -> Any:
    if isinstance(value, Message):
        return json_format.MessageToDict(value, preserving_proto_field_name=True)
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value


def fill(message: Message, fields: Mapping[str, Any] | Message) -> None:
    """Sets fields from dictionaries, lists and messages, nested in any way."""
    try:
        json_format.ParseDict(_plain(fields), message)
    except json_format.ParseError as error:
        raise Error(str(error)) from None
