"""Trains an agent with Stable-Baselines3's masked PPO until it beats `greedy`.

It needs pokeround[gymnasium] and sb3-contrib.
"""

import argparse
from typing import Any

import gymnasium
import numpy as np
import pokeround as pr
import torch
from pokeround.gymnasium import BattleEnv
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.vec_env import DummyVecEnv

FORMAT = "gen9randombattle"
STEPS_A_ROUND = 32_768
LAYOUT = pr.rich_layout(FORMAT)


def places(prefix: str) -> list[int]:
    """Where the observation has all that a name begins."""
    parts = (part for name, part in LAYOUT.items() if name.startswith(prefix))
    return [place for part in parts for place in range(part.start, part.stop)]


def scorer(inputs: int, outputs: int) -> torch.nn.Module:
    nn = torch.nn
    return nn.Sequential(nn.Linear(inputs, 64), nn.ReLU(), nn.Linear(64, outputs))


class Scores(torch.nn.Module):  # type: ignore[misc]
    """One small net judges every move, and another every switch.

    So what it learns of one move holds for all four.
    """

    def __init__(self, size: int) -> None:
        super().__init__()
        self.moves = [places(f"own.active.0.move.{i}.") for i in range(4)]
        self.members = [places(f"own.party.{i}.") for i in range(6)]
        self.latent_dim_pi, self.latent_dim_vf = 15, 64
        self.move = scorer(len(self.moves[0]), 2)
        self.switch = scorer(len(self.members[0]), 1)
        self.critic = scorer(size, 64)

    def forward_actor(self, seen: torch.Tensor) -> torch.Tensor:
        """In the order of the actions: pass, switches, moves, and moves with Tera."""
        switches = self.switch(seen[:, self.members])[..., 0]
        plain, tera = self.move(seen[:, self.moves]).unbind(-1)
        return 4 * torch.cat([0 * plain[:, :1], switches, plain, plain + tera], 1)

    def forward_critic(self, seen: torch.Tensor) -> torch.Tensor:
        return self.critic(seen).relu()

    def forward(self, seen: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        return self.forward_actor(seen), self.forward_critic(seen)


class Policy(MaskableActorCriticPolicy):  # type: ignore[misc]
    def _build_mlp_extractor(self) -> None:
        self.mlp_extractor = Scores(self.features_dim)

    def _build(self, lr_schedule: Any) -> None:
        super()._build(lr_schedule)
        self.action_net = torch.nn.Identity()


class RewardsHp(gymnasium.Wrapper):  # type: ignore[misc]
    """Adds the gain in HP over the foe. Wins alone are at first too rare to learn from."""

    def lead(self, seen: Any) -> float:
        return 6 * float((seen[LAYOUT["own.hp"]] - seen[LAYOUT["foe.hp"]])[0])

    def reset(self, **options: Any) -> tuple[Any, ...]:
        seen, info = self.env.reset(**options)
        self.before = self.lead(seen)
        return seen, info

    def step(self, action: Any) -> tuple[Any, ...]:
        seen, reward, *rest = self.env.step(action)
        gain = self.lead(seen) - self.before
        self.before += gain
        return seen, reward + gain, *rest


def evaluate(model: MaskablePPO, battles: int, seed: int) -> pr.Tally:
    """Plays new battles all at once, which is far quicker than one by one."""
    env = pr.VecEnv(
        FORMAT,
        None,
        battles,
        seed=seed,
        opponent="greedy",
        compact=True,
        auto_reset=False,
        max_turns=200,
    )
    results = np.zeros(battles)
    while not env.dones.all():
        actions, _ = model.predict(
            env.rich_observations()[:, 0],
            action_masks=env.masks[:, 0, 0].copy(),
            deterministic=True,
        )
        results += env.step(actions)[2][:, 0]
    wins, losses, ties = (int((results == result).sum()) for result in (1, -1, 0))
    return pr.Tally(wins, losses, ties, turns=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40, help="at most")
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    torch.set_num_threads(1)
    envs = DummyVecEnv([lambda: RewardsHp(BattleEnv(FORMAT, opponent="greedy"))] * 32)
    model = MaskablePPO(
        Policy,
        envs,
        n_steps=128,
        batch_size=512,
        n_epochs=3,
        learning_rate=1e-3,
        gamma=0.9,
        gae_lambda=0.7,
        policy_kwargs={"ortho_init": False},
        seed=flags.seed,
    )
    for number in range(1, flags.rounds + 1):
        model.learn(STEPS_A_ROUND, reset_num_timesteps=False)
        tally = evaluate(model, 1000, seed=flags.seed * 1000 + number)
        low, high = tally.interval
        print(
            f"{model.num_timesteps} steps: wins {tally.win_rate:.1%} ({low:.1%} to {high:.1%})",
            flush=True,
        )
        if low > 0.5:
            return
    raise SystemExit("it has not beaten greedy yet")


if __name__ == "__main__":
    main()
