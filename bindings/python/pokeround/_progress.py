"""The progress of work in C++, which reports the share that is done."""

from collections.abc import Callable
from typing import Any, Self, TypeAlias

from tqdm import tqdm

Progress: TypeAlias = bool | Callable[[float], object] | None
"""None draws a bar on a terminal, True draws it anywhere, and False never does.

A function gets the share, from 0 to 1, in place of a bar.
"""


class Reporter:
    """Opens its bar at the first report, which quick work never makes."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._bar: Any = None

    def __call__(self, share: float) -> None:
        if callable(self._progress):
            self._progress(share)
            return
        if self._bar is None:
            self._bar = tqdm(
                total=100,
                leave=False,
                bar_format="{l_bar}{bar}| {elapsed}",
                disable=None if self._progress is None else not self._progress,
            )
        self._bar.update(min(100, int(100 * share)) - self._bar.n)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.close()
