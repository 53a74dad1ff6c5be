"""An error's cause and place as data."""

import os

from pokeround._core import Error


def _details(error: Error) -> tuple[tuple[str, ...], str]:
    return getattr(error, "_details", ((), str(error)))


def located(place: str | os.PathLike[str], error: Error) -> Error:
    """The same error with a further place in front."""
    outer = Error(f"{place}: {error}")
    outer._details = ((str(place), *error.places), error.cause)
    return outer


Error.__module__ = "pokeround"
Error.__doc__ = "Bad input. The message joins its `places` and its `cause`."
setattr(Error, "places", property(lambda error: _details(error)[0]))  # noqa: B010
setattr(Error, "cause", property(lambda error: _details(error)[1]))  # noqa: B010
