"""A PettingZoo parallel environment. It needs the extra pokeround[pettingzoo]."""

from typing import Any, ClassVar

import numpy as np

from pokeround._core import Error
from pokeround._env import VecEnv
from pokeround._inputs import SIDES, Pool
from pokeround._layout import ACTIONS, OBSERVATION_SIZE

try:
    from gymnasium import spaces
    from pettingzoo import ParallelEnv
except ImportError as error:
    raise ImportError("this module needs the extra pokeround[pettingzoo]") from error

__all__ = ["BattleEnv", "parallel_env"]


class _Actions(spaces.Discrete):  # type: ignore[misc]
    """Its samples are legal now, since an action outside the mask is an error."""

    legal: Any = None

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if probability is not None:
            return super().sample(mask, probability)
        return super().sample(self.legal if mask is None else mask)


class BattleEnv(ParallelEnv):  # type: ignore[misc]
    """One battle between the agents "p1" and "p2", with teams drawn from a pool.

    An observation has VecEnv's row as "observation", and an "action_mask". In singles
    an action is a number of ACTIONS. In doubles it is one Discrete number too:
    `first * len(ACTIONS) + second`. After a step, an agent's info has its "action" as
    it was taken, and whether that was "rewritten" because its two halves clashed.
    """

    metadata: ClassVar[dict[str, Any]] = {"name": "pokeround_v0", "render_modes": []}
    render_mode = None

    def __init__(
        self,
        format: str,
        teams: Pool | None = None,
        *,
        seed: int = 1,
        open_sheets: bool = False,
        max_turns: int | None = None,
    ) -> None:
        self._env = VecEnv(
            format,
            teams,
            1,
            seed=seed,
            threads=1,
            open_sheets=open_sheets,
            auto_reset=False,
            max_turns=max_turns,
        )
        self.possible_agents = list(SIDES)
        self.agents: list[str] = []
        count = len(ACTIONS) ** self._env.slots
        self.action_spaces = {agent: _Actions(count) for agent in SIDES}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-32768, 32767, (OBSERVATION_SIZE,), np.int16),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in SIDES
        }

    def observation_space(self, agent: str) -> Any:
        """The same for both agents."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """The same for both agents."""
        return self.action_spaces[agent]

    def _observe(self) -> dict[str, Any]:
        seen = {
            agent: {
                "observation": row.copy(),
                "action_mask": (np.outer(*masks) if len(masks) == 2 else masks)
                .astype(np.int8)
                .ravel(),
            }
            for agent, row, masks in zip(
                SIDES, self._env.observations[0], self._env.masks[0]
            )
        }
        for agent in SIDES:
            self.action_spaces[agent].legal = seen[agent]["action_mask"].copy()
        return seen

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """Starts a new battle."""
        self._env.reset(seed)
        self.agents = list(SIDES)
        return self._observe(), {agent: {} for agent in SIDES}

    def step(self, actions: dict[str, int]) -> tuple[dict[str, Any], ...]:
        """Plays to the next decision. An action outside its mask raises."""
        if not self.agents:
            raise Error("no battle is going on: call reset()")
        if set(actions) != set(SIDES):
            raise Error('both "p1" and "p2" need an action; one that waits takes 0')
        chosen = np.array([actions[agent] for agent in SIDES])
        if self._env.slots == 2:
            chosen = np.stack(np.divmod(chosen, len(ACTIONS)), axis=-1)
        _, _, rewards, dones = self._env.step(chosen[None])
        if dones[0]:
            self.agents = []
        truncated = bool(self._env.truncations[0])
        infos = {
            agent: {
                "action": int(
                    np.ravel_multi_index(taken, (len(ACTIONS),) * len(taken))
                ),
                "rewritten": bool(rewritten.any()),
            }
            for agent, taken, rewritten in zip(
                SIDES, self._env.taken_actions[0], self._env.rewritten[0]
            )
        }
        return (
            self._observe(),
            dict(zip(SIDES, rewards[0].tolist())),
            dict.fromkeys(SIDES, bool(dones[0]) and not truncated),
            dict.fromkeys(SIDES, truncated),
            infos,
        )


parallel_env = BattleEnv
