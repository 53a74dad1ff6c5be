"""Self-play on VecEnv: both players share a policy with one weight for each move.

It learns by REINFORCE, and is then measured against random choices.
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pokeround import ACTIONS, LAYOUT, NAMES, VecEnv

TEAMS = sorted((Path(__file__).parent.parent / "teams").glob("gen9singles-*.txt"))
# The only actions of Gen 9 singles: a pass, switches, and moves without a target.
USED = np.array(
    [
        i
        for i, text in enumerate(ACTIONS)
        if len(text.split()) < 3 or text[7:] == "terastallize"
    ]
)
MOVE_SLOT = np.array(
    [int(ACTIONS[i][5]) - 1 if "move" in ACTIONS[i] else -1 for i in USED]
)
rng = np.random.default_rng(1)


def act(env: VecEnv, weights: NDArray[Any]) -> tuple[NDArray[Any], ...]:
    """Each player's pick, each action's move (0 for a switch), and its chance."""
    known = env.observations[:, :, LAYOUT["party.0.moves"]]
    moves = np.where(MOVE_SLOT >= 0, known[:, :, MOVE_SLOT], 0)
    chances = np.exp(weights[moves]) * env.masks[:, :, 0, USED]
    chances /= chances.sum(axis=-1, keepdims=True)
    picks = (chances / rng.exponential(size=chances.shape)).argmax(axis=-1)
    return picks, moves, chances


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=600)
    env = VecEnv("gen9singles", TEAMS, num_envs=256)
    weights = np.zeros(len(NAMES["move"]))
    # The gradient of the log-chance of all that each player has done in its battle.
    gradients = np.zeros((env.num_envs, 2, len(weights)))
    battle, player, _ = np.indices((env.num_envs, 2, 1), sparse=True)
    for _ in range(parser.parse_args().steps):
        picks, moves, chances = act(env, weights)
        taken = picks[..., None] == np.arange(len(USED))
        np.add.at(gradients, (battle, player, moves), taken - chances)
        _, _, rewards, dones = env.step(USED[picks])
        weights += 0.005 * np.einsum("bp,bpm->m", rewards[dones], gradients[dones])
        gradients[dones] = 0

    env.reset()
    wins = ended = 0
    for _ in range(200):
        actions = env.sample_actions()
        actions[:, 0, 0] = USED[act(env, weights)[0][:, 0]]
        _, _, rewards, dones = env.step(actions)
        wins += int((rewards[:, 0] > 0).sum())
        ended += int(dones.sum())
    print(
        f"The policy won {wins / ended:.0%} of {ended} battles against random choices"
    )


if __name__ == "__main__":
    main()
