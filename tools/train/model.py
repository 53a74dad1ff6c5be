"""The net of sim/evaluation/net.cc in floating point, and its file."""

import numpy as np
import torch
from records import MEMBERS, TEAM, Batch, Layout
from torch import nn

MON_WIDTH, TRUNK_WIDTH, HEAD_WIDTH = 64, 128, 32
# A layer's outputs are from 0 to TOP here, and from 0 to 127 there.
TOP = 2.0
STEPS = 127 / TOP


def _clipped(sums: torch.Tensor) -> torch.Tensor:
    return nn.functional.hardtanh(sums, 0.0, TOP)


class Net(nn.Module):  # type: ignore[misc]
    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self.names = layout.names["effects"]
        self.active = layout.names["own"].index("active")
        count = {part: len(names) for part, names in layout.names.items()}
        team = 2 * MON_WIDTH + count["side"]
        self.mon_in = nn.Linear(layout.mon_size, MON_WIDTH)
        self.mon_out = nn.Linear(MON_WIDTH, MON_WIDTH)
        self.trunk = nn.Linear(2 * team + count["field"], TRUNK_WIDTH)
        self.head = nn.Linear(TRUNK_WIDTH, HEAD_WIDTH)
        self.option_parts = [count["option"], MON_WIDTH, MON_WIDTH, HEAD_WIDTH]
        self.option = nn.Linear(sum(self.option_parts), HEAD_WIDTH)
        self.mon_worth = nn.Parameter(0.02 * torch.randn(MON_WIDTH))
        self.side_worth = nn.Parameter(0.1 * torch.randn(HEAD_WIDTH))
        self.option_worth = nn.Parameter(0.5 * torch.randn(HEAD_WIDTH))
        # An effect that training never meets keeps its zeros.
        self.mon_rows = nn.Parameter(torch.zeros(len(self.names), MON_WIDTH))
        self.option_rows = nn.Parameter(torch.zeros(len(self.names), HEAD_WIDTH))
        self.named = torch.tensor([bool(name) for name in self.names])

    def forward(self, batch: Batch) -> tuple[torch.Tensor, torch.Tensor]:
        """The log-odds that the first player wins, and each option's score."""
        size = len(batch.value)
        everyone = batch.mons.view(size * MEMBERS, -1)
        standing = everyone[:, 0].nonzero()[:, 0]
        features = everyone.index_select(0, standing) / STEPS
        effects = batch.effects.view(size * MEMBERS, -1).index_select(0, standing)
        sums = self.mon_in(features) + nn.functional.embedding_bag(
            effects, self.mon_rows, mode="sum"
        )
        mons = _clipped(self.mon_out(_clipped(sums)))

        benched = (features[:, self.active] == 0).long()
        pools = torch.zeros(4 * size, MON_WIDTH).index_add(
            0, standing // TEAM * 2 + benched, mons
        )
        active, bench = pools.view(size, 2, 2, MON_WIDTH).unbind(2)
        teams = torch.cat(
            [_clipped(active), _clipped(bench / 2), batch.sides / STEPS], 2
        )
        field = (batch.field / STEPS)[:, None].expand(-1, 2, -1)
        trunk = _clipped(self.trunk(torch.cat([teams, teams.flip(1), field], 2)))
        sides = _clipped(self.head(trunk))
        worth = (active + bench) @ self.mon_worth + sides @ self.side_worth

        # The layer is linear, so a Pokémon's part serves all of its options.
        own, as_actor, as_other, as_side = self.option.weight.split(
            self.option_parts, 1
        )
        nobody = len(standing)
        places = torch.full((size, MEMBERS + 1), nobody)
        places[standing // MEMBERS, standing % MEMBERS] = torch.arange(nobody)

        def part(weights: torch.Tensor, members: torch.Tensor) -> torch.Tensor:
            rows = nn.functional.pad(mons @ weights.T, (0, 0, 0, 1))
            return rows.index_select(0, places[batch.owner, members])

        sums = (
            nn.functional.linear(batch.features / STEPS, own, self.option.bias)
            + part(as_actor, batch.actor)
            + part(as_other, batch.other)
            + (sides.view(2 * size, -1) @ as_side.T).index_select(
                0, 2 * batch.owner + batch.actor // TEAM
            )
            + self.option_rows.index_select(0, batch.move)
        )
        return worth[:, 0] - worth[:, 1], _clipped(sums) @ self.option_worth

    def constrain(self) -> None:
        """Keeps the rows to what the file can hold."""
        for rows in (self.mon_rows, self.option_rows):
            rows.data.clamp_(-TOP, TOP).mul_(self.named[:, None])

    def to_bytes(self) -> bytes:
        """What Net::Read takes."""

        def rounded(values: torch.Tensor, kind: str) -> bytes:
            limits = np.iinfo(kind)
            whole = (
                values.detach().double().round().numpy().clip(limits.min, limits.max)
            )
            return bytes(whole.astype(kind).tobytes())

        parts = [b"pokeround net 1\n"]
        for layer in (self.mon_in, self.mon_out, self.trunk, self.head, self.option):
            scales = layer.weight.detach().abs().amax(1).clamp(min=1e-3) / 127
            parts += [
                rounded(layer.weight / scales[:, None], "i1"),
                rounded(layer.bias * STEPS / scales, "<i4"),
                scales.numpy().astype("<f4").tobytes(),
            ]
        for worth in (self.mon_worth, self.side_worth, self.option_worth):
            parts.append(rounded(worth / STEPS * 2**16, "<i2"))
        for name, row in zip(
            self.names, torch.cat([self.mon_rows, self.option_rows], 1)
        ):
            if name and any(data := rounded(row * STEPS, "i1")):
                parts += [bytes([len(name)]), name.encode(), data]
        return b"".join(parts)
