"""Trains an agent with Stable-Baselines3's masked PPO until it beats `greedy`.

It needs pokeround[gymnasium] and sb3-contrib.
"""

import argparse

import numpy as np
import pokeround as pr
import torch
from pokeround.gymnasium import BattleEnv
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

FORMAT = "gen9randombattle"
STEPS_A_ROUND = 65_536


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
    envs = DummyVecEnv([lambda: BattleEnv(FORMAT, opponent="greedy")] * 32)
    model = MaskablePPO(
        "MlpPolicy",
        envs,
        n_steps=128,
        batch_size=512,
        n_epochs=3,
        gamma=0.98,
        gae_lambda=0.8,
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
