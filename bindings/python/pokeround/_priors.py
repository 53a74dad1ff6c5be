"""The sets that foes are expected to have."""

import warnings

from pokeround import _core
from pokeround._core import Error
from pokeround._errors import located
from pokeround._inputs import MOST_REPORT_BYTES, Pool, bytes_in, named_teams, path_in


class Priors:
    """Weighted sets and usage reports. Many followers can share them."""

    def __init__(self, format: str, sets: Pool = ()) -> None:
        self._core = _core.priors(format)
        self._add(sets, 1.0)

    def add(self, sets: Pool, weight: float = 1.0) -> None:
        """Adds a folder of teams, teams, one set, or a Smogon usage report.

        A follower that already has these priors keeps them as they were.
        """
        self._add(sets, float(weight))

    def _add(self, sets: Pool, weight: float) -> None:
        for name, source in named_teams(sets):
            place = path_in(source) or name
            try:
                notes = self._core.add(bytes_in(source, MOST_REPORT_BYTES), weight)
            except Error as error:
                raise located(place, error) from None
            for note in notes:
                warnings.warn(f"{place}: {note}", stacklevel=3)
