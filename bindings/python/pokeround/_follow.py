"""A battle that is played elsewhere, followed from Showdown's lines."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from pokeround import _core
from pokeround._battle import Battle
from pokeround._core import Error
from pokeround._errors import located
from pokeround._inputs import (
    SIDES,
    Side,
    TeamLike,
    bytes_in,
    path_in,
    read_team,
    seed_of,
    side_of,
    whole,
)
from pokeround._priors import Priors
from pokeround._view import View

Reader: TypeAlias = Side | Literal["spectator", "omniscient"]

MOST_LOG_BYTES = 16 << 20


def _name(viewer: Reader) -> str:
    return viewer if isinstance(viewer, str) else SIDES[side_of(viewer)]


@dataclass(frozen=True)
class Guess:
    """A set as a paste. One that is ruled out has the `turn` and the `reason`."""

    set: str
    probability: float
    broad: bool
    """It was made up, since no prior fits."""
    turn: int | None
    reason: str | None


@dataclass(frozen=True)
class Belief:
    """What one Pokémon may be running, the likeliest first."""

    species: str
    guesses: tuple[Guess, ...]


class Follower:
    """Reads a player's lines and requests as they come, or a saved log."""

    def __init__(
        self, priors: Priors | None = None, *, viewer: Reader = "omniscient"
    ) -> None:
        """`viewer` limits it to that one's half of each `|split|`."""
        self._adopt(_core.follower(_name(viewer)), priors, viewer)

    def _adopt(
        self, core: _core.Follower, priors: Priors | None, viewer: Reader
    ) -> None:
        self._core = core
        self._viewer = _name(viewer)
        if priors is not None:
            core.set_priors(priors._core)

    @classmethod
    def from_log(
        cls,
        log: str | bytes | os.PathLike[str],
        priors: Priors | None = None,
        *,
        viewer: Reader = "omniscient",
        turn: int | None = None,
        team: TeamLike | None = None,
    ) -> Follower:
        """Reads a log, a replay's JSON or HTML, or a server's JSON.

        It stops at the choices for `turn`. `team` is the viewer's own.
        """
        place = path_in(log) or "log"
        name = _name(viewer)
        last = 0 if turn is None else whole("turn", turn, 1, 1000)
        if team is not None and name not in SIDES:
            raise Error('a team needs viewer="p1" or viewer="p2"')
        data = bytes_in(log, MOST_LOG_BYTES)
        try:
            core = _core.open_log(data, name, last, [])
            if team is not None:
                own = read_team(core.format(), team, "team")
                core = _core.open_log(data, name, last, [own])
            if core.turn() < last:
                raise Error(f"it ends in turn {core.turn()}")
        except Error as error:
            raise located(place, error) from None
        for note in core.take_warnings():
            warnings.warn(f"{place}: {note}", stacklevel=2)
        follower = object.__new__(cls)
        follower._adopt(core, priors, viewer)
        return follower

    @classmethod
    def of(cls, battle: Battle, side: Side, priors: Priors | None = None) -> Follower:
        """A battle that is played here, as that player has followed it so far."""
        follower = object.__new__(cls)
        follower._adopt(_core.follower_of(battle._core, side_of(side)), priors, side)
        return follower

    def feed(self, lines: str | Iterable[str]) -> None:
        """Reads whole lines. An unknown one is skipped with a warning.

        One that is broken or contradicts the position raises and changes nothing;
        those before it have been read.
        """
        try:
            for text in [lines] if isinstance(lines, str) else lines:
                self._core.feed(text)
        finally:
            for note in self._core.take_warnings():
                warnings.warn(note, stacklevel=2)

    def chose(self, choice: str) -> None:
        """Optional: what the player has sent, such as "move 1 2, switch 3".

        No line tells the move behind a Max Move, nor the target of one that charges.
        """
        self._core.chose(choice)

    @property
    def started(self) -> bool:
        """Whether team preview or the battle has begun."""
        return self._core.started()

    @property
    def format(self) -> str:
        """The format that it is followed in."""
        return self._core.format()

    @property
    def turn(self) -> int:
        """The turn being chosen or played; 0 before the first."""
        return self._core.turn()

    @property
    def winner(self) -> str | None:
        """None until the battle is over; then "p1", "p2" or "tie"."""
        return (None, "p1", "p2", "tie")[self._core.winner()]

    @property
    def player(self) -> str | None:
        """The side whose requests it reads, or else a viewer that is a player."""
        if (side := self._core.player()) >= 0:
            return SIDES[side]
        return self._viewer if self._viewer in SIDES else None

    def _own(self) -> int:
        if self.player is None:
            raise Error("a side is needed, as the log is no one player's")
        return SIDES.index(self.player)

    def view(self, side: Side | None = None) -> View:
        """What a player knows; by default the one whose log it is."""
        return View(self._core.view(self._own() if side is None else side_of(side)))

    def board(self) -> dict[str, Any]:
        """The board, as `pokeround follow --json` prints it, without beliefs."""
        board: dict[str, Any] = json.loads(self._core.board(False))
        return board

    def ranges(self, side: Side | None = None) -> dict[str, list[dict[str, Any]]]:
        """By species, what the log says of raw stats. It needs no priors.

        Each has a `stat`, the `ways` to explain the log, and all that as `text`.
        """
        number = 1 - self._own() if side is None else side_of(side)
        found = json.loads(self._core.board(True))["sides"][number]["beliefs"]
        return {each["species"]: each["ranges"] for each in found}

    def beliefs(self, side: Side | None = None) -> list[Belief]:
        """About each Pokémon of a side whose set is not known; by default the foe."""
        number = 1 - self._own() if side is None else side_of(side)
        return [
            Belief(
                species,
                tuple(
                    Guess(paste, share, broad, turn if why else None, why or None)
                    for paste, share, broad, turn, why in sorted(
                        rows, key=lambda row: -row[1]
                    )
                ),
            )
            for species, rows in self._core.beliefs(number)
        ]

    def update_beliefs(self) -> None:
        """Catches up with the log now, as `beliefs` and `sample_world` else would."""
        self._core.update_beliefs()

    def sample_world(self, seed: int = 1) -> Battle:
        """A whole battle at the latest decision, with sets drawn from the beliefs."""
        return Battle._of(self._core.sample(seed_of(seed)))

    def __str__(self) -> str:
        return self._core.text() if self.started else repr(self)

    def __repr__(self) -> str:
        where = f"{self.format}, turn {self.turn}" if self.started else "not begun"
        return f"<Follower {where}>"
