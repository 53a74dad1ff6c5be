"""Saved battles as training data."""

import os
import warnings
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from pokeround import _core
from pokeround._core import Error
from pokeround._follow import MOST_LOG_BYTES
from pokeround._inputs import bytes_in, threads_of
from pokeround._layout import ACTIONS, LAYOUT

_SUFFIXES = (".log", ".json", ".html", ".htm", ".txt")
_CELLS = max(place.stop for place in LAYOUT.values())
# As sim/follow/decisions.h lays a row out.
_ROW = np.dtype(
    [
        ("observations", np.int16, (_CELLS,)),
        ("masks", np.bool_, (2, len(ACTIONS))),
        ("actions", np.int16, (2,)),
        ("side", np.int16),
        ("exact", np.int16),
    ]
)


@dataclass(frozen=True)
class Decisions:
    """One row for each decision of each player, in the terms of VecEnv."""

    observations: NDArray[np.int16]
    masks: NDArray[np.bool_]
    """Always of two slots. In singles the second only passes."""
    actions: NDArray[np.int16]
    """For each slot; -1 where the log does not show it."""
    side: NDArray[np.int16]
    exact: NDArray[np.bool_]
    """Whether the player's own team is in the file. If not, hindsight stands in."""
    result: NDArray[np.int8]
    """1 if that player won, -1 if it lost, and else 0."""
    battle: NDArray[np.int32]
    """A place in `files` and `formats`."""
    files: list[Path]
    formats: list[str]
    skipped: dict[Path, str]
    """The files that could not be read, with the reason."""

    def __len__(self) -> int:
        return len(self.actions)


def _paths(
    source: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
) -> list[Path]:
    if not isinstance(source, str | os.PathLike):
        return [Path(each) for each in source]
    if not (folder := Path(source)).is_dir():
        return [folder.resolve(strict=True)]
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in _SUFFIXES
        and path.is_file()
        and not path.name.startswith(".")
    )


def _read(path: Path) -> tuple[bytes, int, str, list[str]] | str:
    try:
        return _core.decisions(bytes_in(path, MOST_LOG_BYTES))
    except (Error, OSError) as error:
        return str(error)


def read_replays(
    source: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    *,
    threads: int = 0,
    progress: bool | None = None,
) -> Decisions:
    """Reads a folder of replays, with its subfolders, or a list of files.

    A bad file is named in a warning and skipped. By default it uses every core, and
    draws a bar on a terminal.
    """
    paths = _paths(source)
    data = bytearray()
    files, formats, winners, counts = [], [], [], []
    skipped = {}
    pool = ThreadPoolExecutor(threads_of(threads) or os.cpu_count())
    try:
        quiet = None if progress is None else not progress
        read = tqdm(
            pool.map(_read, paths), total=len(paths), unit="file", disable=quiet
        )
        for found, path in zip(read, paths):
            if isinstance(found, str):
                skipped[path] = found
                warnings.warn(f"{path}: {found}; the file is skipped", stacklevel=2)
                continue
            chunk, winner, format, notes = found
            for note in notes:
                warnings.warn(f"{path}: {note}", stacklevel=2)
            data += chunk
            files.append(path)
            formats.append(format)
            winners.append((0, 1, -1, 0)[winner])
            counts.append(len(chunk) // _ROW.itemsize)
    finally:
        pool.shutdown(cancel_futures=True)
    rows = np.frombuffer(data, _ROW)
    battle = np.repeat(np.arange(len(files), dtype=np.int32), counts)
    result = np.array(winners, np.int8)[battle] * (1 - 2 * rows["side"])
    return Decisions(
        rows["observations"].copy(),
        rows["masks"].copy(),
        rows["actions"].copy(),
        rows["side"].copy(),
        rows["exact"] != 0,
        result.astype(np.int8),
        battle,
        files,
        formats,
        skipped,
    )
