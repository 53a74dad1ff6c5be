"""The equilibrium search. docs/search.md is the manual."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokeround import _core
from pokeround._battle import Battle
from pokeround._core import Error
from pokeround._follow import Follower
from pokeround._inputs import Pool, Side, budget_of, share_of, side_of, whole
from pokeround._layout import ACTIONS
from pokeround._priors import Priors
from pokeround._progress import Progress, Reporter
from pokeround._view import Candidates, View

OnBatch: TypeAlias = Callable[[list[Battle]], ArrayLike]


class RatedChoice(NamedTuple):
    """A choice, its share of a mixed strategy, and how it does against the other's."""

    choice: str | None
    """Showdown's text. A foe's is None if its numbers differ from world to world."""
    words: str
    probability: float
    win_rate: float
    playouts: int


@dataclass(frozen=True)
class Strategy:
    """The player's `choices` and the foe's likely `answers`, the likeliest first."""

    choices: list[RatedChoice]
    answers: list[RatedChoice]
    value: float
    """The player's chance to win."""
    exact: bool
    playouts: int
    worlds: int

    def draw(self, seed: int | None = None) -> str:
        """One of the choices, by their probabilities."""
        weights = [rated.probability for rated in self.choices]
        return str(random.Random(seed).choices(self.choices, weights)[0].choice)


def _checked(
    name: str,
    function: OnBatch,
    shape: Callable[[Battle], tuple[int, ...]],
    most: float,
) -> Callable[[Sequence[_core.Battle]], NDArray[np.float32]]:
    def call(cores: Sequence[_core.Battle]) -> NDArray[np.float32]:
        battles = [Battle._of(core) for core in cores]
        wanted = (len(battles), *shape(battles[0]))
        numbers = np.ascontiguousarray(function(battles), np.float32)
        if numbers.shape != wanted:
            raise Error(f"{name} must have the shape {wanted}, not {numbers.shape}")
        if not ((numbers >= 0) & (numbers <= most)).all():
            raise Error(f"{name} must be from 0 to {most:g}")
        return numbers

    return call


def solve(
    position: Battle | View | Follower,
    side: Side | None = None,
    *,
    sets: Candidates | Priors | Pool = (),
    playouts: int | None = None,
    seconds: float | None = None,
    threads: int = 1,
    seed: int = 1,
    worlds: int | None = None,
    naivety: float = 0.0,
    evaluation: Literal["net", "hand-made"] | OnBatch = "net",
    priors: OnBatch | None = None,
    batch: int | None = None,
    progress: Progress = False,
) -> Strategy:
    """Solves the choice at hand as a game; 20,000 play-outs by default.

    In a Battle both sides see everything. From a View or a Follower the player acts
    only on what it knows: a View's foes are drawn from `sets`, and a Follower's from
    its beliefs. `naivety` is the share of its choices in which the foe just hits hardest.

    `evaluation` may be a function from up to `batch` battles to p1's chances to win.
    `priors` takes the same, and gives weights of the shape (battles, 2, slots, 127):
    by player, slot and action. Neither gets a battle at team preview, or one that
    is over.
    """
    if not callable(evaluation) and evaluation not in ("net", "hand-made"):
        raise Error(
            f'an evaluation is "net", "hand-made" or a function, not {evaluation!r}'
        )
    if sets != () and not isinstance(position, View):
        raise TypeError("only a View takes sets")
    if batch is None:
        batch = 64 if callable(evaluation) or priors is not None else 1

    def by_action(battle: Battle) -> tuple[int, ...]:
        return 2, _core.slots(battle.format), len(ACTIONS)

    with Reporter(progress) as report:
        search = _core.Search(
            budget_of(
                20_000 if playouts is seconds is None else playouts,
                seconds,
                threads,
                seed,
            ),
            0 if worlds is None else whole("worlds", worlds, 1, 256),
            whole("batch", batch, 1, 4096),
            share_of("naivety", naivety),
            evaluation == "hand-made",
            _checked("an evaluation", evaluation, lambda _: (), 1)
            if callable(evaluation)
            else None,
            None if priors is None else _checked("priors", priors, by_action, 1e30),
            report,
        )
        choices, answers, *rest = _run(search, position, side, sets)
    return Strategy(
        [RatedChoice(*row) for row in choices],
        [RatedChoice(*row) for row in answers],
        *rest,
    )


def _run(
    search: _core.Search,
    position: Battle | View | Follower,
    side: Side | None,
    sets: Candidates | Priors | Pool,
) -> tuple[Any, ...]:
    if isinstance(position, Follower):
        return search.follower(
            position._core, position._own() if side is None else side_of(side)
        )
    if isinstance(position, Battle):
        if side is None:
            raise Error('a Battle needs a side: "p1" or "p2"')
        return search.battle(position._core, side_of(side))
    if not isinstance(position, View):
        raise TypeError(
            f"expected a Battle, a View or a Follower, not {type(position).__name__}"
        )
    if side is not None:
        raise TypeError("a View has its side")
    if not isinstance(sets, Candidates | Priors):
        format = position._core.format()
        sets = Priors(format) if sets == () else Candidates(format, sets)
    return search.view(position._core, sets._core)
