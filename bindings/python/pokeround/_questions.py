"""The calculator in a player's words. proto/question.proto describes each field."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from google.protobuf.message import Message

from pokeround import _core
from pokeround._inputs import (
    MOST_REPORT_BYTES,
    Pool,
    TeamLike,
    bytes_in,
    fill,
    named_teams,
    path_in,
)
from pokeround._progress import Progress, Reporter
from pokeround.proto.damage_pb2 import DamageResult, SpeedResult, SpreadResult
from pokeround.proto.question_pb2 import (
    DamageAnswer,
    DamageQuestion,
    DexQuestion,
    DexResult,
    FieldQuestion,
    SpeedQuestion,
    SpreadQuestion,
    TiersResult,
    VersusResult,
)


def answer(kind: str, question: Message, progress: Progress = False) -> bytes:
    with Reporter(progress) as report:
        return _core.answer(kind, question.SerializeToString(), report)


def _set_file(file: Any, team: TeamLike, name: str = "") -> None:
    file.name = name or str(path_in(team) or "").encode(errors="replace").decode()
    file.content = bytes_in(team, MOST_REPORT_BYTES)


def _fill(question: Any, options: Mapping[str, Any]) -> None:
    """A team may be a file or text, and a list of words may be one string."""
    fields = {}
    for key, value in options.items():
        if key.endswith("team") and key in question.DESCRIPTOR.fields_by_name:
            _set_file(getattr(question, key), value)
        elif isinstance(value, str) and hasattr(getattr(question, key, ""), "extend"):
            fields[key] = [value]
        else:
            fields[key] = value.to_proto() if hasattr(value, "to_proto") else value
    fill(question, fields)


def _warn(texts: Iterable[str], depth: int = 3) -> None:
    for text in texts:
        warnings.warn(text, stacklevel=depth)


def ask_damage(
    words: Iterable[object], options: Mapping[str, Any], progress: Progress
) -> DamageAnswer:
    question = DamageQuestion()
    _fill(question, {"words": list(words), **options})
    result = DamageAnswer.FromString(answer("damage question", question, progress))
    _warn(result.warnings, depth=4)
    return result


def ask_spread(options: Mapping[str, Any], progress: Progress) -> SpreadResult:
    question = SpreadQuestion()
    _fill(question, options)
    return SpreadResult.FromString(answer("spread question", question, progress))


def all_moves(
    *words: Any, progress: Progress = None, **options: Any
) -> list[DamageResult]:
    """Every attack of two Pokémon on each other, or of all that are out in a battle.

    `options` are further fields of a DamageQuestion, such as `format="vgc"`.
    """
    if words and not isinstance(words[0], str):
        options["state"], words = words[0], words[1:]
    return list(ask_damage(words, options, progress).results)


def speed(*words: str, **options: Any) -> SpeedResult:
    """Who moves first: `speed("Jolly 252 Spe Garchomp", "Scarf Rotom-W")`.

    In doubles "vs" goes between the sides. `options` are further fields of a
    SpeedQuestion, such as `field="Trick Room"`.
    """
    question = SpeedQuestion()
    _fill(question, {"words": list(words), **options})
    return SpeedResult.FromString(answer("speed question", question))


def _field_question(
    format: str, team: TeamLike, opponents: Pool, options: Mapping[str, Any]
) -> FieldQuestion:
    question = FieldQuestion()
    _fill(question, {"format": format, "team": team, **options})
    for name, each in named_teams(opponents):
        _set_file(question.opponents.add(), each, name)
    return question


def versus(
    format: str,
    team: TeamLike,
    opponents: Pool,
    *,
    progress: Progress = None,
    **options: Any,
) -> VersusResult:
    """Every attack of a team against a folder of teams or a usage report, and back.

    `options` are further fields of a FieldQuestion, such as `ours="Tera"`.
    """
    question = _field_question(format, team, opponents, options)
    result = VersusResult.FromString(answer("versus", question, progress))
    _warn(result.warnings)
    return result


def tiers(
    format: str, team: TeamLike, opponents: Pool = (), **options: Any
) -> TiersResult:
    """The Speeds of a team and its opponents, the first to move first."""
    question = _field_question(format, team, opponents, options)
    result = TiersResult.FromString(answer("tiers", question))
    _warn(result.warnings)
    return result


def lookup(name: str, format: str = "gen9", *, kind: str | None = None) -> Any:
    """A species, a move, an ability or an item, as a DexResult.Entry.

    Metronome is both a move and an item, so it needs its `kind`.
    """
    question = DexQuestion(format=format, name=name)
    entries = DexResult.FromString(answer("dex", question)).entries
    found = [entry for entry in entries if kind in (None, entry.kind)]
    if len(found) != 1:
        kinds = " or ".join(f'kind="{entry.kind}"' for entry in entries)
        raise _core.Error(f"{name!r} needs {kinds}")
    return found[0]
