"""A battle as one player knows it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from pokeround import _core
from pokeround._inputs import Pool, read_pool, seed_of, whole
from pokeround._layout import ACTIONS, LAYOUT, NAMES
from pokeround._priors import Priors

if TYPE_CHECKING:
    from pokeround._battle import Battle
    from pokeround._follow import Follower

_STAGES = ("atk", "def", "spa", "spd", "spe", "accuracy", "evasion")


@dataclass(frozen=True)
class Sighting:
    """A foe as last seen. None is unknown; an `item` or `status` of "" is none."""

    species: str
    level: int
    seen: bool
    hp_percent: int
    status: str
    moves: tuple[str, ...]
    ability: str | None
    item: str | None
    tera_type: str | None
    terastallized: bool


@dataclass(frozen=True)
class Active:
    """What shows of a Pokémon on the field."""

    species: str
    hp_percent: int
    status: str
    types: tuple[str, ...]
    boosts: dict[str, int]
    volatiles: tuple[str, ...]
    last_move: str | None


@dataclass(frozen=True)
class Member:
    """One of the player's own party. `moves` gives each move's PP."""

    species: str
    hp: int
    max_hp: int
    status: str
    ability: str
    item: str
    moves: dict[str, int]


class View:
    """What one player knows, from a Battle or a Follower. Illusion fools it."""

    def __init__(self, core: _core.View) -> None:
        self._core = core
        self.observation: NDArray[np.int16] = np.frombuffer(
            core.observation(), np.int16
        )
        """The same as a row of VecEnv's observations."""

    def _numbers(self, field: str) -> list[int]:
        return [int(number) for number in self.observation[LAYOUT[field]]]

    def _number(self, field: str) -> int:
        return self._numbers(field)[0]

    def _name(self, kind: str, field: str) -> str:
        return NAMES[kind][self._number(field)]

    def _names(self, kind: str, field: str) -> tuple[str, ...]:
        return tuple(NAMES[kind][id] for id in self._numbers(field) if id)

    def _conditions(self, kind: str, field: str) -> dict[str, int]:
        return {name: n for name, n in zip(NAMES[kind][1:], self._numbers(field)) if n}

    def _present(self, part: str, count: int) -> list[str]:
        prefixes = (f"{part}.{i}." for i in range(count))
        return [at for at in prefixes if self._number(at + "species")]

    def _active(self, at: str) -> Active:
        words = self.observation[LAYOUT[at + "volatiles"]].tobytes()
        bits = int.from_bytes(words, "little")
        return Active(
            self._name("species", at + "species"),
            self._number(at + "hp_percent"),
            self._name("status", at + "status"),
            self._names("type", at + "types"),
            {k: n for k, n in zip(_STAGES, self._numbers(at + "boosts")) if n},
            tuple(name for i, name in enumerate(NAMES["volatile"]) if bits >> i & 1),
            self._name("move", at + "last_move") or None,
        )

    @property
    def turn(self) -> int:
        """The turn being chosen or played."""
        return self._number("field.turn")

    @property
    def party(self) -> list[Member]:
        """The player's own Pokémon, the active ones first."""
        return [
            Member(
                self._name("species", at + "species"),
                self._number(at + "hp"),
                self._number(at + "max_hp"),
                self._name("status", at + "status"),
                self._name("ability", at + "ability"),
                self._name("item", at + "item"),
                dict(zip(self._names("move", at + "moves"), self._numbers(at + "pp"))),
            )
            for at in self._present("party", 6)
        ]

    @property
    def foes(self) -> list[Sighting]:
        """The foes known of, in the order of team preview or of their appearance."""
        return [
            Sighting(
                self._name("species", at + "species"),
                self._number(at + "level"),
                bool(self._number(at + "seen")),
                self._number(at + "hp_percent"),
                self._name("status", at + "status"),
                self._names("move", at + "moves"),
                self._name("ability", at + "ability") or None,
                self._name("item", at + "item")
                if self._number(at + "item_known")
                else None,
                self._name("type", at + "tera_type") or None,
                bool(self._number(at + "terastallized")),
            )
            for at in self._present("foe.roster", 6)
        ]

    @property
    def active(self) -> list[Active]:
        """The player's own active Pokémon, as the foe sees them."""
        return [self._active(at) for at in self._present("own.active", 2)]

    @property
    def foe_active(self) -> list[Active]:
        """The foe's active Pokémon."""
        return [self._active(at) for at in self._present("foe.active", 2)]

    @property
    def field(self) -> dict[str, int]:
        """Weather, terrain and rooms, with the turns that seem to be left."""
        field = self._conditions("field_condition", "field.conditions")
        for kind in ("weather", "terrain"):
            if name := self._name(kind, f"field.{kind}"):
                field[name] = self._number(f"field.{kind}_turns")
        return field

    @property
    def conditions(self) -> dict[str, int]:
        """Those of the player's side, with their layers or apparent turns left."""
        return self._conditions("side_condition", "own.conditions")

    @property
    def foe_conditions(self) -> dict[str, int]:
        """The same for the foe's side."""
        return self._conditions("side_condition", "foe.conditions")

    def legal_choices(self) -> list[str]:
        """What looks legal. Hidden trapping or Imprison may yet refuse some of it."""
        return self._core.legal_choices()

    @property
    def rich_observation(self) -> NDArray[np.float32]:
        """The second observation, as in VecEnv. `rich_layout` names its parts."""
        return np.frombuffer(self._core.rich_observation(), np.float32)

    @property
    def action_mask(self) -> NDArray[np.bool_]:
        """For each slot, which of ACTIONS look legal, as in VecEnv."""
        legal = self._core.legal_actions()
        mask = np.zeros((len(legal), len(ACTIONS)), np.bool_)
        for slot, actions in enumerate(legal):
            mask[slot, actions] = True
        return mask

    def choice(self, actions: Iterable[int]) -> str:
        """Showdown's text for an action of each slot; "" for a side that waits.

        As in VecEnv, the second of two that clash gives way. At team preview they
        are all the picks: the leads, or else everyone who is brought.
        """
        most = len(ACTIONS) - 1
        return self._core.choice([whole("an action", a, 0, most) for a in actions])

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self._core.format(), self._core.frozen())

    def __eq__(self, other: object) -> bool:
        """Whether their observations and options are equal."""
        return isinstance(other, View) and self._core.same(other._core)

    def __str__(self) -> str:
        return self._core.text()

    def __repr__(self) -> str:
        return f"<View {self._core.format()}, turn {self.turn}>"


def _unpickle(format: str, frozen: bytes) -> View:
    return View(_core.thaw_view(format, frozen))


class Candidates:
    """Sets that a foe may have, read once for many calls of `sample_world`.

    `sets` is a folder of teams or several teams. A lone set is a team of one.
    """

    def __init__(self, format: str, sets: Pool) -> None:
        self._core = _core.candidates(format, read_pool(format, sets, plays=False)[1])


def sample_world(
    view: View | Follower,
    candidate_sets: Candidates | Priors | Pool = (),
    seed: int = 1,
) -> Battle:
    """A whole battle that agrees with `view`, for search under hidden information.

    From a Follower, the sets are drawn from its beliefs. From a View, which has no
    history, each foe gets one of the candidates of its species that fit the known facts
    best, with those facts written over it; a species without any raises.
    """
    from pokeround._battle import Battle

    if not isinstance(view, View):
        if candidate_sets != ():
            raise TypeError("a Follower draws from its own priors")
        return view.sample_world(seed)
    if isinstance(candidate_sets, Priors):
        return Battle._of(candidate_sets._core.sample(view._core, seed_of(seed)))
    if not isinstance(candidate_sets, Candidates):
        candidate_sets = Candidates(view._core.format(), candidate_sets)
    return Battle._of(view._core.sample(candidate_sets._core, seed_of(seed)))
