"""Fits the weights of sim/evaluation/hand_made.cc to rounds of self-play, in place."""

import argparse
import re
from pathlib import Path

import numpy as np
import torch
from records import TEAM, Batch, Layout, Records, losses

SOURCE = Path(__file__).parents[2] / "sim/evaluation/hand_made.cc"
TERM = re.compile(r"\{&([\w:]+)::(\w+), ([-\d.]+)F, ([-\d.]+)F\}")
POSITIONS = 60_000


def column(
    layout: Layout, batch: Batch, slots: int, kind: str, name: str
) -> torch.Tensor:
    """What a term's weight is multiplied by, for each position or each option."""
    names = layout.names
    if kind == "Act":
        return batch.features[:, names["option"].index(name)] / 127
    own, matchups, facing = (len(names[part]) for part in ("own", "matchups", "facing"))
    mons = batch.mons.view(len(batch.value), 2, TEAM, -1)
    if kind == "Court":
        sides = batch.sides[..., names["side"].index(name)].long()
    elif kind == "Mon":
        sides = mons[..., names["own"].index(name)].sum(2)
    elif kind == "Mon::Matchups":
        sides = mons[..., own + names["matchups"].index(name)].sum(2)
    else:
        first = own + matchups + names["facing"].index(name)
        sides = mons[:, :, :slots, first::facing].sum((2, 3))
    return (sides[:, 0] - sides[:, 1]) / 127


def fit(
    layout: Layout, stem: Path, slots: int, terms: list[tuple[str, ...]]
) -> list[float]:
    records = Records(layout, [stem])
    batch = records.batch(np.linspace(0, len(records) - 1, POSITIONS).astype(np.int64))
    columns = [column(layout, batch, slots, *term[:2]) for term in terms]
    # The terms of the value come first.
    count = sum(term[0] != "Act" for term in terms)
    positions, options = (
        torch.stack(columns[:count], 1),
        torch.stack(columns[count:], 1),
    )
    weights = torch.zeros(len(terms), requires_grad=True)
    optimizer = torch.optim.LBFGS(
        [weights], max_iter=150, line_search_fn="strong_wolfe"
    )

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        value, priors = losses(
            batch, positions @ weights[:count], options @ weights[count:]
        )
        total = value + priors + 2e-5 * weights.square().sum()
        total.backward()
        return total

    optimizer.step(loss)
    return list(weights.tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("singles", type=Path, help="a round, such as FOLDER/round-20")
    parser.add_argument("doubles", type=Path)
    parser.add_argument("--arena", type=Path, required=True, help="the program")
    flags = parser.parse_args()
    layout, source = Layout(flags.arena), SOURCE.read_text()
    terms = TERM.findall(source)
    weights = zip(
        fit(layout, flags.singles, 1, terms), fit(layout, flags.doubles, 2, terms)
    )

    def fitted(term: re.Match[str]) -> str:
        singles, doubles = next(weights)
        return f"{{&{term[1]}::{term[2]}, {singles:.2f}F, {doubles:.2f}F}}"

    SOURCE.write_text(TERM.sub(fitted, source))


if __name__ == "__main__":
    main()
