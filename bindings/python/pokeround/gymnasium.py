"""A Gymnasium environment for one agent. It needs the extra pokeround[gymnasium]."""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokeround._battle import Battle
from pokeround._core import Error
from pokeround._env import Pair, VecEnv
from pokeround._inputs import Pool
from pokeround._layout import OBSERVATION_SIZE, rich_size

try:
    import gymnasium
    from gymnasium import spaces
except ImportError as error:
    raise ImportError("this module needs the extra pokeround[gymnasium]") from error

__all__ = ["BattleEnv"]


class BattleEnv(gymnasium.Env):  # type: ignore[misc]
    """One battle as p1 against a built-in opponent. Its id is "pokeround/Battle-v0".

    An action is a number of `actions`, and in doubles one for each slot. One that
    `action_masks()` forbids becomes the slot's first legal one. `info` has the
    "action_mask", and after a step the "action" as taken and whether it was "rewritten".
    """

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self,
        format: str = "gen9randombattle",
        teams: Pool | None = None,
        *,
        opponent: str = "greedy",
        observation: Literal["rich", "ids"] = "rich",
        pairs: Iterable[Pair] = (),
        positions: Iterable[Battle] = (),
        max_turns: int | None = 200,
        open_sheets: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if observation not in ("rich", "ids"):
            raise Error(f'the observation is "rich" or "ids", not {observation!r}')
        if not opponent:
            raise Error(
                "an opponent is needed; for self-play there is pokeround.pettingzoo"
            )
        if render_mode not in (None, "ansi"):
            raise Error(f'the render mode is "ansi" or None, not {render_mode!r}')
        self._env = VecEnv(
            format,
            teams,
            threads=1,
            open_sheets=open_sheets,
            auto_reset=False,
            opponent=opponent,
            pairs=pairs,
            positions=positions,
            max_turns=max_turns,
            compact=True,
            log=True,
        )
        self._rich = observation == "rich"
        self._playing = False
        self.render_mode = render_mode
        self.actions = self._env.actions
        count = len(self.actions)
        self.action_space = (
            spaces.Discrete(count)
            if self._env.slots == 1
            else spaces.MultiDiscrete([count, count])
        )
        self.observation_space = (
            spaces.Box(0, 1, (rich_size(format),), np.float32)
            if self._rich
            else spaces.Box(-32768, 32767, (OBSERVATION_SIZE,), np.int16)
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """Each slot's mask, one after the other, as sb3-contrib takes them."""
        mask: NDArray[np.bool_] = self._env.masks[0, 0].flatten()
        return mask

    def battle(self) -> Battle:
        """A copy of the battle, with its logs unless it began at a position."""
        return self._env.battle(0)

    def _observe(self) -> NDArray[Any]:
        rows = self._env.rich_observations() if self._rich else self._env.observations
        return np.array(rows[0, 0])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        """Starts a new battle. `options` may give its "pair" or its "position"."""
        super().reset(seed=seed)
        self._env.reset_one(
            0, seed=int(self.np_random.integers(2**63)), **(options or {})
        )
        self._playing = True
        return self._observe(), {"action_mask": self.action_masks()}

    def step(
        self, action: ArrayLike
    ) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        """Plays to the agent's next decision. A win rewards 1, and a loss -1."""
        if not self._playing:
            raise Error("no battle is going on: call reset()")
        given = np.asarray(action).ravel()
        if given.dtype.kind not in "iu" or len(given) != self._env.slots:
            raise Error(f"the action {action!r} is not in {self.action_space}")
        if given.min() < 0 or given.max() >= len(self.actions):
            raise Error(f"an action must be from 0 to {len(self.actions) - 1}")
        legal = [
            a if mask[a] else mask.argmax()
            for a, mask in zip(given, self._env.masks[0, 0])
        ]
        _, _, rewards, dones = self._env.step([legal])
        self._playing = not dones[0]
        truncated = bool(self._env.truncations[0])
        taken = self._env.taken_actions[0, 0]
        info = {
            "action_mask": self.action_masks(),
            "action": taken if len(taken) > 1 else int(taken[0]),
            "rewritten": bool((taken != given).any()),
        }
        return (
            self._observe(),
            float(rewards[0, 0]),
            bool(dones[0]) and not truncated,
            truncated,
            info,
        )

    def render(self) -> str | None:
        """The board as the agent sees it."""
        return str(self.battle().view("p1")) if self.render_mode == "ansi" else None


gymnasium.register("pokeround/Battle-v0", entry_point="pokeround.gymnasium:BattleEnv")
