"""The bot, and the review of a battle. docs/bot.md is the manual."""

import json
import os
import secrets
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pokeround import _core
from pokeround._follow import Follower
from pokeround._inputs import budget_of, saved, share_of
from pokeround._priors import Priors
from pokeround._progress import Progress, Reporter


class Bot:
    """Plays one side of one Showdown battle after another, as `pokeround bot` does."""

    def __init__(
        self,
        priors: Priors | None = None,
        *,
        seconds: float | None = None,
        playouts: int | None = None,
        threads: int = 1,
        seed: int | None = None,
        naivety: float | None = None,
    ) -> None:
        """It takes 0.2 seconds for a choice by default, and a new seed each time.

        `naivety` is as for `solve`. By default it is learnt from the foe's choices.
        """
        budget = budget_of(
            playouts,
            0.2 if playouts is seconds is None else seconds,
            threads,
            secrets.randbits(64) if seed is None else seed,
        )
        self._core = _core.Bot(
            budget,
            None if priors is None else priors._core,
            None if naivety is None else share_of("naivety", naivety),
        )
        self.value: float | None = None
        """Its chance to win at its last choice; None if it had to fall back."""
        self.naivety = naivety
        """What it then took the foe's to be."""

    def hear(self, lines: str | Iterable[str]) -> list[str]:
        """Takes the player's lines, and gives a choice for each request that needs one.

        If it cannot follow the battle it warns, and chooses "default".
        """
        text = lines if isinstance(lines, str) else "\n".join(lines)
        answers, notes = self._core.hear(text.encode(errors="replace").decode())
        for note in notes:
            warnings.warn(note, stacklevel=2)
        if answers:
            _, self.value, self.naivety = answers[-1]
        return [choice for choice, *_ in answers]


class Play(NamedTuple):
    """A side's choice, as far as the log shows it, and what it cost against best play."""

    made: str
    better: str | None
    cost: float


class ReviewedDecision(NamedTuple):
    """p1's `chance` to win before it, and what `play` and `luck` then added."""

    turn: int
    replacement: bool
    chance: float
    play: float
    luck: float
    p1: Play | None
    p2: Play | None


@dataclass(frozen=True)
class Review:
    """Print it for the text of `pokeround review`. A notebook shows its chart."""

    format: str
    players: list[str]
    winner: str | None
    decisions: list[ReviewedDecision]
    last_chance: float
    _text: str = field(repr=False)
    _svg: str = field(repr=False)

    def chart(self, path: str | os.PathLike[str] | None = None) -> str:
        """The chance to win as an SVG picture, also written to `path` if that is given."""
        return saved(self._svg, path)

    def _repr_svg_(self) -> str:
        return self._svg

    def __str__(self) -> str:
        return self._text


def review(
    log: Follower | str | bytes | os.PathLike[str],
    priors: Priors | None = None,
    *,
    playouts: int = 24_000,
    threads: int = 0,
    seed: int = 1,
    progress: Progress = None,
) -> Review:
    """Searches each decision of a saved battle, with hindsight of the sets."""
    if not isinstance(log, Follower):
        log = Follower.from_log(log, priors)
    elif priors is not None:
        raise TypeError("a Follower has its own priors")
    with Reporter(progress) as report:
        budget = budget_of(playouts, None, threads, seed)
        data, text, svg, notes = _core.review(log._core, budget, report)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    fields = json.loads(data)
    for each in fields["decisions"]:
        each.update({side: each[side] and Play(**each[side]) for side in ("p1", "p2")})
    fields["decisions"] = [ReviewedDecision(**each) for each in fields["decisions"]]
    return Review(**fields, _text=text, _svg=svg)
