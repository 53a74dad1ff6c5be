"""Thousands of battles that step together."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokeround import _core
from pokeround._core import Error
from pokeround._inputs import Pool, read_pool, seed_of, threads_of, whole
from pokeround._layout import ACTIONS, OBSERVATION_SIZE

Observations = NDArray[np.int16]
Flags = NDArray[np.bool_]


class VecEnv:
    """Self-play on C++ threads. docs/agents.md has the layout and the actions.

    The arrays are allocated once and are read-only; each step overwrites them.
    They are indexed by battle, then by player, then by slot:

    observations  int16    (battles, 2, 529)
    masks         bool     (battles, 2, slots, 127); a slot that waits has action 0
    rewards       float32  (battles, 2); 1 or -1 in the step that ends a battle
    dones         bool     (battles,)
    teams         int32    (battles, 2); places in `team_names`, or -1 if dealt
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
    ) -> None:
        """Each battle draws both its teams from `teams`, or else is dealt two.

        `threads=0` takes every core; the results depend on the seed alone. With
        `auto_reset`, the step that ends a battle observes the start of the next.
        """
        self.team_names, pool = ([], []) if teams is None else read_pool(format, teams)
        self.num_envs = whole("num_envs", num_envs, 1, 1 << 20)
        self._batch = _core.Batch(
            format,
            pool,
            teams is None,
            self.num_envs,
            seed_of(seed),
            threads_of(threads),
            bool(open_sheets),
            bool(auto_reset),
        )
        self._seed = seed_of(seed)
        self.slots = self._batch.slots()
        self.action_shape = (self.num_envs, 2, self.slots)
        observations, masks, rewards, dones, drawn = self._batch.arrays()
        self.observations: Observations = observations.reshape(-1, 2, OBSERVATION_SIZE)
        self.masks: Flags = masks.reshape(*self.action_shape, len(ACTIONS))
        self.rewards: NDArray[np.float32] = rewards.reshape(-1, 2)
        self.dones: Flags = dones
        self.teams: NDArray[np.int32] = drawn.reshape(-1, 2)
        self._sampled = np.zeros(self.action_shape, np.int32)

    def reset(self, seed: int | None = None) -> tuple[Observations, Flags]:
        """Starts every battle anew: from `seed`, or else from the last seed plus 1."""
        self._seed = (self._seed + 1) % 2**64 if seed is None else seed_of(seed)
        self._batch.reset(self._seed)
        return self.observations, self.masks

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, Flags, NDArray[np.float32], Flags]:
        """Takes an action for each slot; gives observations, masks, rewards and dones.

        An action that its mask forbids raises, and then no battle has moved.
        """
        given = np.asarray(actions)
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {given.dtype}")
        if self.slots == 1 and given.shape == self.action_shape[:2]:
            given = given[..., None]
        if given.shape != self.action_shape:
            raise Error(
                f"actions need the shape {self.action_shape}, not {given.shape}"
            )
        narrow = np.ascontiguousarray(given, np.int32)
        if given.dtype != np.int32 and not np.array_equal(narrow, given):
            raise Error(f"an action must be from 0 to {len(ACTIONS) - 1}")
        self._batch.step(narrow)
        return self.observations, self.masks, self.rewards, self.dones

    def sample_actions(self) -> NDArray[np.int32]:
        """An even pick among each slot's actions, in an array that is used again."""
        self._batch.sample(self._sampled)
        return self._sampled
