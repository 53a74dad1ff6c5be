"""What the numbers in observations and actions mean. See docs/batches.md."""

from collections.abc import Mapping
from types import MappingProxyType

from pokeround import _core

FORMATS: tuple[str, ...] = tuple(_core.FORMATS)
"""The name of every format."""

ACTIONS: tuple[str, ...] = tuple(_core.ACTIONS)
"""The choice text of each action's number."""

LAYOUT: Mapping[str, slice] = MappingProxyType(
    {name: slice(start, start + length) for name, start, length in _core.LAYOUT}
)
"""Where each field is in an observation, such as "foe.active.0.boosts"."""

NAMES: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {kind: tuple(names) for kind, names in _core.NAMES.items()}
)
"""For "species", "move" and so on, the name of each id. Id 0 is "", for none."""

OBSERVATION_SIZE = sum(length for _, _, length in _core.LAYOUT)


def compact_actions(format: str) -> tuple[int, ...]:
    """The numbers of ACTIONS that a format has. A compact action is a place in this."""
    return tuple(_core.compact_actions(format))


def rich_layout(format: str) -> Mapping[str, slice]:
    """Where each field is in a rich observation, such as "foe.party.0.knocks_out"."""
    return {
        name: slice(start, start + length)
        for name, start, length in _core.rich_layout(format)
    }


def rich_size(format: str) -> int:
    return sum(length for _, _, length in _core.rich_layout(format))
