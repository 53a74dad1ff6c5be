"""Trains a net on the search's self-play. docs/evaluation.md is the manual.

Each round plays, learns, and writes round-N.net to the folder. A run that was
stopped goes on after its last whole round.
"""

import argparse
import subprocess
import time
from pathlib import Path

import numpy as np
import torch
from model import Net
from records import Layout, Records, losses

BATCH = 512
PRIORS_WEIGHT = 0.15


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("venues", nargs="+", help="FORMAT or FORMAT=TEAM_FOLDER")
    parser.add_argument("--arena", type=Path, required=True, help="the program")
    parser.add_argument("--rounds", type=int, default=20, help="in all")
    parser.add_argument("--battles", type=int, default=4000, help="in a round")
    parser.add_argument("--playouts", type=int, default=128, help="for a decision")
    parser.add_argument("--window", type=int, default=6, help="rounds to learn from")
    parser.add_argument("--passes", type=float, default=5, help="over each position")
    parser.add_argument("--rate", type=float, default=2e-3, help="the highest")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def learn(
    net: Net,
    optimizer: torch.optim.Optimizer,
    records: Records,
    steps: int,
    rate: float,
    generator: np.random.Generator,
) -> None:
    for step, batch in enumerate(records.batches(steps, BATCH, generator)):
        for group in optimizer.param_groups:
            group["lr"] = rate * min((step + 1) / 30, 1.02 - step / steps)
        value, priors = losses(batch, *net(batch))
        optimizer.zero_grad()
        (value + PRIORS_WEIGHT * priors).backward()
        optimizer.step()
        net.constrain()


def fit_to(net: Net, records: Records) -> str:
    batch = records.batch(np.linspace(0, len(records) - 1, 8192).astype(np.int64))
    with torch.no_grad():
        odds, scores = net(batch)
        error = (odds.sigmoid() - batch.value).square().mean().sqrt()
        return f"value off by {error:.4f}, priors {losses(batch, odds, scores)[1]:.3f}"


def main() -> None:
    flags = parse()
    torch.set_num_threads(flags.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(flags.seed)
    layout = Layout(flags.arena)
    net = Net(layout)
    optimizer = torch.optim.AdamW(net.parameters(), weight_decay=0.03, fused=True)
    flags.folder.mkdir(parents=True, exist_ok=True)
    checkpoint = flags.folder / "checkpoint.pt"
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        net.load_state_dict(saved["net"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["rounds"]

    def stem(number: int) -> Path:
        return Path(flags.folder, f"round-{number}")

    for number in range(done + 1, flags.rounds + 1):
        start = time.monotonic()
        player = "hand-made" if number == 1 else stem(number - 1).with_suffix(".net")
        # Matches use seeds below this.
        seed = (flags.seed << 32) + number
        play = ["self-play", f"{player},playouts={flags.playouts}", str(stem(number))]
        counts = map(str, (flags.battles, seed, flags.threads))
        subprocess.run([flags.arena, *play, *counts, *flags.venues], check=True)
        played = time.monotonic()

        fresh = Records(layout, [stem(number)])
        before = fit_to(net, fresh)
        # Early rounds are poor teachers, so the window grows slowly.
        first = number + 1 - min(flags.window, (number + 1) // 2)
        window = Records(layout, [stem(n) for n in range(first, number + 1)])
        steps = max(1, round(flags.passes * len(fresh) / BATCH))
        learn(net, optimizer, window, steps, flags.rate, np.random.default_rng(seed))

        stem(number).with_suffix(".net").write_bytes(net.to_bytes())
        saved = {"net": net.state_dict(), "optimizer": optimizer.state_dict()}
        torch.save({**saved, "rounds": number}, checkpoint.with_suffix(".new"))
        checkpoint.with_suffix(".new").replace(checkpoint)
        print(
            f"round {number}: {len(fresh)} positions in {played - start:.0f} s; "
            f"{before}; after {time.monotonic() - played:.0f} s, {fit_to(net, fresh)}",
            flush=True,
        )


if __name__ == "__main__":
    main()
