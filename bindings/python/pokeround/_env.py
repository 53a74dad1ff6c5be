"""Thousands of battles that step together."""

import hashlib
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokeround import _core
from pokeround._battle import Battle
from pokeround._core import Error
from pokeround._inputs import Pool, read_pool, seed_of, threads_of, whole
from pokeround._layout import ACTIONS, OBSERVATION_SIZE, compact_actions, rich_size

Observations = NDArray[np.int16]
Flags = NDArray[np.bool_]
Pair: TypeAlias = tuple[str | int, str | int]


def _next_seed(seed: int) -> int:
    # Workers are often seeded 0, 1, 2, so the next number would be a neighbour's.
    return int.from_bytes(hashlib.sha256(seed.to_bytes(8)).digest()[:8])


class VecEnv:
    """Battles on C++ threads. docs/training.md is the manual.

    The arrays are allocated once and are read-only; each step overwrites them.
    They are indexed by battle, then by player, then by slot:

    observations        int16    (battles, 2, 529)
    masks               bool     (battles, 2, slots, actions); one that waits has 0
    rewards             float32  (battles, 2); 1 or -1 in the step that ends a battle
    dones               bool     (battles,)
    truncations         bool     (battles,); done because of `max_turns`
    final_observations  int16    (battles, 2, 529); how each battle last ended
    teams               int32    (battles, 2); places in `team_names`, or else -1
    """

    def __init__(
        self,
        format: str,
        teams: Pool | None = None,
        num_envs: int = 1,
        *,
        seed: int = 1,
        threads: int = 0,
        open_sheets: bool = False,
        auto_reset: bool = True,
        opponent: str | None = None,
        pairs: Iterable[Pair] = (),
        positions: Iterable[Battle] = (),
        max_turns: int | None = None,
        compact: bool = False,
        log: bool = False,
    ) -> None:
        """Each battle draws both its teams from `teams`, or else is dealt two.

        `threads=0` takes every core; the results depend on the seed alone. With
        `auto_reset`, the step that ends a battle observes the start of the next.

        An `opponent` plays p2: "random", "greedy", "quick", "search" or "search:N".
        With `pairs` of teams, by name or place, or with `positions`, each battle
        draws one of those. `compact` numbers only the format's own `actions`. With
        `log`, `battle(i)` has its logs and its replay.
        """
        self.team_names, pool = ([], []) if teams is None else read_pool(format, teams)
        self.format = format
        self.num_envs = whole("num_envs", num_envs, 1, 1 << 20)
        self.opponent = opponent
        self._compact = bool(compact)
        self._seed = seed_of(seed)
        self._positions = [_battle(position).copy() for position in positions]
        self._arguments = (
            format,
            pool,
            teams is None and not self._positions,
            self.num_envs,
            self._seed,
            threads_of(threads),
            bool(open_sheets),
            bool(auto_reset),
            opponent or "",
            0 if max_turns is None else whole("max_turns", max_turns, 1),
            [self._places(pair) for pair in pairs],
            bool(log),
        )
        self._open()

    def _open(self, saved: bytes | None = None) -> None:
        self._batch = _core.Batch(
            *self._arguments, [each._core for each in self._positions]
        )
        if saved is not None:
            self._batch.load(saved)
        self.slots = self._batch.slots()
        self.action_shape = (self.num_envs, 2, self.slots)
        seen, masks, rewards, dones, drawn, cut, last, taken = self._batch.arrays()
        self.observations: Observations = seen.reshape(-1, 2, OBSERVATION_SIZE)
        self.final_observations: Observations = last.reshape(self.observations.shape)
        self.rewards: NDArray[np.float32] = rewards.reshape(-1, 2)
        self.dones: Flags = dones
        self.truncations: Flags = cut
        self.teams: NDArray[np.int32] = drawn.reshape(-1, 2)
        self._taken = taken.reshape(self.action_shape)
        self._given = self._taken.copy()
        self._sampled = np.zeros(self.action_shape, np.int32)
        self._rich: NDArray[np.float32] | None = None

        kept = compact_actions(self.format) if self._compact else range(len(ACTIONS))
        self.actions: tuple[str, ...] = tuple(ACTIONS[action] for action in kept)
        """The choice text of each action's number."""
        self._wide = np.array(kept, np.int32)
        self._narrow = np.zeros(len(ACTIONS), np.int32)
        self._narrow[self._wide] = range(len(kept))
        self._all_masks = masks.reshape(*self.action_shape, len(ACTIONS))
        self.masks: Flags = self._all_masks
        if self._compact:
            self._compact_masks = self._all_masks.take(self._wide, -1)
            self.masks = self._compact_masks.view()
            self.masks.flags.writeable = False

    def _places(self, pair: Pair) -> list[int]:
        def place(team: str | int) -> int:
            if not isinstance(team, str):
                return whole("a team's place", team, 0)
            if team not in self.team_names:
                raise Error(f"no team of the pool is called {team!r}")
            return self.team_names.index(team)

        first, second = pair
        return [place(first), place(second)]

    def _observe(self) -> tuple[Observations, Flags]:
        if self._compact:
            self._all_masks.take(self._wide, -1, self._compact_masks, "clip")
        return self.observations, self.masks

    def _index(self, index: int) -> int:
        return whole("a battle's index", index, 0, self.num_envs - 1)

    def reset(self, seed: int | None = None) -> tuple[Observations, Flags]:
        """Starts every battle anew: from `seed`, or from one that the last leads to."""
        self._seed = _next_seed(self._seed) if seed is None else seed_of(seed)
        self._batch.reset(self._seed)
        return self._observe()

    def reset_one(
        self,
        index: int,
        *,
        seed: int | None = None,
        pair: Pair | None = None,
        position: Battle | None = None,
    ) -> tuple[Observations, Flags]:
        """Starts one battle anew, with that pair of teams or at that position if given."""
        self._batch.restart(
            self._index(index),
            None if seed is None else seed_of(seed),
            None if pair is None else self._places(pair),
            None if position is None else _battle(position)._core,
        )
        return self._observe()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, Flags, NDArray[np.float32], Flags]:
        """Takes an action for each slot; gives observations, masks, rewards and dones.

        Against an opponent, p1's alone will do: (battles, slots). An action that its
        mask forbids raises, and then no battle has moved.
        """
        given = np.asarray(actions)
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {given.dtype}")
        if self.slots == 1 and given.shape == self.action_shape[:2]:
            given = given[..., None]
        elif self.opponent and given.ndim < 3 and given.size == self._taken.size // 2:
            own = given.reshape(self.num_envs, self.slots)
            given = np.stack([own, np.zeros_like(own)], 1)
        if given.shape != self.action_shape:
            raise Error(
                f"actions need the shape {self.action_shape}, not {given.shape}"
            )
        narrow = np.array(given, np.int32, order="C")
        # The batch names the place of any other bad action.
        wraps = given.dtype != np.int32 and not np.array_equal(narrow, given)
        if wraps or (
            self._compact and (given.min() < 0 or given.max() >= len(self.actions))
        ):
            raise Error(f"an action must be from 0 to {len(self.actions) - 1}")
        if self._compact:
            narrow = self._wide[narrow]
        self._batch.step(narrow)
        self._given = narrow
        return *self._observe(), self.rewards, self.dones

    @property
    def taken_actions(self) -> NDArray[np.int32]:
        """The last step's actions, as they were taken."""
        taken: NDArray[np.int32] = self._narrow[self._taken]
        return taken

    @property
    def rewritten(self) -> Flags:
        """Where the last step's action clashed with its ally's, and gave way."""
        changed: Flags = self._taken != self._given
        return changed

    def sample_actions(self) -> NDArray[np.int32]:
        """An even pick among each slot's actions, in an array that is used again."""
        self._batch.sample(self._sampled)
        if self._compact:
            self._sampled[:] = self._narrow[self._sampled]
        return self._sampled

    def rich_observations(self) -> NDArray[np.float32]:
        """The second observation, worked out now, in an array that is used again.

        Its shape is (battles, 2, size), or (battles, 1, size) against an opponent.
        """
        players = 1 if self.opponent else 2
        if self._rich is None:
            self._rich = np.zeros(
                (self.num_envs, players, rich_size(self.format)), np.float32
            )
        self._batch.observe_richly(players, self._rich)
        return self._rich

    def battle(self, index: int, *, previous: bool = False) -> Battle:
        """A copy of that battle, or with `log`, of the one that was there before."""
        return Battle._of(self._batch.battle(self._index(index), bool(previous)))

    def __getstate__(self) -> tuple[dict[str, Any], bytes, NDArray[np.int32]]:
        names = (
            "format",
            "num_envs",
            "opponent",
            "team_names",
            "_compact",
            "_seed",
            "_positions",
            "_arguments",
        )
        return (
            {name: getattr(self, name) for name in names},
            self._batch.save(),
            self._given,
        )

    def __setstate__(
        self, state: tuple[dict[str, Any], bytes, NDArray[np.int32]]
    ) -> None:
        fields, saved, given = state
        vars(self).update(fields)
        self._open(saved)
        self._given = given


def _battle(position: Battle) -> Battle:
    if not isinstance(position, Battle):
        raise TypeError(f"a position is a Battle, not {type(position).__name__}")
    return position
