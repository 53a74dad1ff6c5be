"""Pokémon Showdown's simulator protocol, without a process."""

import warnings

from pokeround import _core
from pokeround._inputs import seed_of


class Stream:
    """One battle, played as by `pokemon-showdown simulate-battle`."""

    __slots__ = ("_core",)

    def __init__(self, *, seed: int = 1) -> None:
        """`seed` serves a `>start` that gives none."""
        self._core = _core.Stream(seed_of(seed))

    def send(self, line: str) -> list[str]:
        """Runs a line such as ">p1 move 1", and returns the messages that follow.

        Each begins with "update", "sideupdate" or "end". A bad choice gets its
        player an `|error|`; any other bad line raises and changes nothing.
        """
        if "\n" in line.rstrip("\n"):
            raise _core.Error("a stream takes one line at a time")
        messages, notes = self._core.write(line.rstrip("\n") + "\n")
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return messages
