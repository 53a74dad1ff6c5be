"""Self-play's records, as self_play.cc writes them, and batches of them."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

MEMBERS, TEAM, EFFECTS_EACH = 12, 6, 8


class Layout:
    """The features' names, and the records' types."""

    def __init__(self, arena: Path) -> None:
        printed = subprocess.run([arena, "layout"], capture_output=True, check=True)
        self.names: dict[str, list[str]] = json.loads(printed.stdout)
        count = {part: len(names) for part, names in self.names.items()}
        self.mon_size = count["own"] + count["matchups"] + 2 * count["facing"]
        self.position = np.dtype(
            [
                ("mons", "u1", (MEMBERS, self.mon_size)),
                ("effects", "i2", (MEMBERS, EFFECTS_EACH)),
                ("sides", "u1", (2, count["side"])),
                ("field", "u1", (count["field"],)),
                ("value", "f4"),
                ("options", "i4"),
            ]
        )
        self.option = np.dtype(
            [
                ("features", "u1", (count["option"],)),
                ("move", "i2"),
                ("actor", "u1"),
                ("other", "u1"),
                ("share", "f4"),
            ]
        )


class Batch(NamedTuple):
    """Positions, and then the options of all of them in one list."""

    mons: torch.Tensor
    effects: torch.Tensor
    sides: torch.Tensor
    field: torch.Tensor
    value: torch.Tensor
    owner: torch.Tensor  # Each option's position.
    features: torch.Tensor
    move: torch.Tensor
    actor: torch.Tensor
    other: torch.Tensor
    share: torch.Tensor


def _rows(records: NDArray[Any], places: NDArray[np.int64]) -> NDArray[Any]:
    # Plain bytes are picked many times as fast as structures.
    plain = records.view(np.uint8).reshape(len(records), -1)
    picked: NDArray[Any] = plain.take(places, axis=0).view(records.dtype)[:, 0]
    return picked


class Records:
    """Those of some rounds of self-play."""

    def __init__(self, layout: Layout, stems: list[Path]) -> None:
        def read(suffix: str, kind: np.dtype[Any]) -> NDArray[Any]:
            files = [np.memmap(stem.with_suffix(suffix), mode="r") for stem in stems]
            return np.asarray(np.concatenate(files)).view(kind)

        self.positions = read(".positions", layout.position)
        self.options = read(".options", layout.option)
        counts = self.positions["options"].astype(np.int64)
        self.starts = np.cumsum(counts) - counts

    def __len__(self) -> int:
        return len(self.positions)

    def batch(self, places: NDArray[np.int64]) -> Batch:
        positions = _rows(self.positions, places)
        counts = positions["options"]
        owner = np.repeat(np.arange(len(places)), counts)
        offsets = self.starts[places] - (np.cumsum(counts) - counts)
        options = _rows(self.options, offsets[owner] + np.arange(len(owner)))

        def tensor(array: NDArray[Any]) -> torch.Tensor:
            return torch.from_numpy(np.ascontiguousarray(array))

        return Batch(
            tensor(positions["mons"]),
            tensor(positions["effects"]).long(),
            tensor(positions["sides"]),
            tensor(positions["field"]),
            tensor(positions["value"]),
            tensor(owner),
            tensor(options["features"]),
            tensor(options["move"]).long(),
            tensor(options["actor"]).long(),
            tensor(options["other"]).long(),
            tensor(options["share"]),
        )

    def batches(
        self, count: int, size: int, generator: np.random.Generator
    ) -> Iterator[Batch]:
        for _ in range(count):
            yield self.batch(generator.integers(len(self), size=size))


def losses(
    batch: Batch, odds: torch.Tensor, scores: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor]:
    """The cross entropies of the value, and of each slot's strategy."""
    value = torch.nn.functional.binary_cross_entropy_with_logits(odds, batch.value)
    slot = 2 * batch.owner + batch.actor % 2
    totals = torch.zeros(2 * len(odds)).index_add(0, slot, scores.clamp(-30, 30).exp())
    priors = (batch.share * (totals[slot].log() - scores)).sum() / batch.share.sum()
    return value, priors
