"""The damage calculator. proto/damage.proto describes each field."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from google.protobuf.message import Message

from pokeround import _core
from pokeround._core import Error
from pokeround._inputs import fill, whole
from pokeround._progress import Progress, Reporter
from pokeround._questions import answer, ask_damage, ask_spread
from pokeround.proto.damage_pb2 import (
    DamageQuery,
    DamageResult,
    SpreadQuery,
    SpreadResult,
)
from pokeround.proto.state_pb2 import BattleState, Pokemon

Fields: TypeAlias = Mapping[str, Any] | Message
PokemonLike: TypeAlias = str | Fields
"""Words as for `calc`, a set as Showdown exports it, or a Pokemon message or its fields.

Among the fields, "set" may give an export for the others to add to.
"""


def pokemon_of(format: str, given: PokemonLike) -> Pokemon:
    if isinstance(given, str):
        return Pokemon.FromString(_core.read_pokemon(format, given))
    pokemon = Pokemon()
    if isinstance(given, Mapping) and "set" in given:
        pokemon = pokemon_of(format, given["set"])
        fill(pokemon, {key: value for key, value in given.items() if key != "set"})
    else:
        fill(pokemon, given)
    return pokemon


def position(
    format: str,
    p1: PokemonLike | Sequence[PokemonLike],
    p2: PokemonLike | Sequence[PokemonLike],
    *,
    field: Fields | None = None,
    p1_side: Fields | None = None,
    p2_side: Fields | None = None,
) -> BattleState:
    """A partial state, for `calc` or `Battle.from_proto`.

    Each side is one Pokémon or a party, the active ones first. `p1_side` and
    `p2_side` give further fields of a Side, such as its conditions.
    """
    state = BattleState(format=format)
    slots = _core.slots(format)
    for side, party, more in ((state.p1, p1, p1_side), (state.p2, p2, p2_side)):
        members = [party] if isinstance(party, str | Mapping | Message) else party
        fill(side, more or {})
        for index, member in enumerate(members):
            (side.active if index < slots else side.bench).append(
                pokemon_of(format, member)
            )
    if field is not None:
        fill(state.field, field)
    return state


def calc(
    state: Any, *attacks: str | Fields, progress: Progress = None, **options: Any
) -> DamageResult:
    """The damage of attacks, and their odds to knock out.

    In a Battle or a BattleState, an attack is a move's name, used by p1a on p2a, or the
    fields of an Attack. `options` are then further fields of a DamageQuery, such as
    `explain=True` or `risks={"misses": True}`.

    Or give words, as to the command line: one sentence, or an attacker, moves and a
    defender. `options` are then fields of a DamageQuestion, such as `format="vgc"`.
    """
    if isinstance(state, str):
        found = ask_damage([state, *attacks], options, progress)
        if found.all_moves:
            raise Error("a move is needed; all_moves gives every move of both")
        return found.results[0]
    query = DamageQuery()
    for each in attacks:
        if isinstance(each, str):
            query.attacks.add(move=each)
        else:
            fill(query.attacks.add(), each)
    if options:
        fill(query, options)
    if isinstance(core := getattr(state, "_core", None), _core.Battle):
        with Reporter(progress) as report:
            reply = _core.damage_in(core.scenario(), query.SerializeToString(), report)
        return DamageResult.FromString(reply)
    given = state.to_proto() if hasattr(state, "to_proto") else state
    if isinstance(given, BattleState):
        query.state.CopyFrom(given)
    else:
        fill(query.state, given)
    return DamageResult.FromString(answer("damage", query, progress))


def ko_chance(
    state: Any, *attacks: str | Fields, turns: int = 1, **options: Any
) -> float:
    """The chance that the target has fainted after `turns` turns of `calc`'s attacks."""
    whole("turns", turns, 1)
    result = calc(state, *attacks, **options)
    if result.repeated and len(result.knock_out) < turns and result.knock_out[-1] < 1:
        result = calc(state, *attacks, turns=turns, **options)
    chances = result.knock_out
    if turns <= len(chances):
        return float(chances[turns - 1])
    if not chances or chances[-1] == 1:
        return float(bool(chances))
    raise Error(f"the odds are known for {len(chances)} turns, not {turns}")


def spread(
    format: str,
    pokemon: PokemonLike,
    *demands: Fields,
    progress: Progress = None,
    **options: Any,
) -> SpreadResult:
    """The cheapest EVs, or stat points, with which a Pokémon meets every demand.

    In words, the demands are among `options`, the fields of a SpreadQuestion:
    `survive=["252 Atk Garchomp using Earthquake"], outspeed="Kingambit"`.

    Or a demand has the fields of a SpreadQuery.Demand. For short, "foe" gives p2a, and
    an attack may be a move's name:
    `{"kind": "SURVIVE", "foe": "Garchomp", "attacks": ["Earthquake"]}`.
    """
    if not demands and isinstance(pokemon, str):
        return ask_spread({"format": format, "pokemon": pokemon, **options}, progress)
    query = SpreadQuery(format=format, pokemon=pokemon_of(format, pokemon))
    fill(query, options)
    for given in demands:
        demand = query.demands.add()
        if not isinstance(given, Mapping):
            fill(demand, given)
            continue
        fields = {key: value for key, value in given.items() if key != "foe"}
        fields["attacks"] = [
            {"move": each} if isinstance(each, str) else each
            for each in given.get("attacks", ())
        ]
        fill(demand, fields)
        if "foe" in given:
            demand.state.p2.active.insert(0, pokemon_of(format, given["foe"]))
    return SpreadResult.FromString(answer("spread", query, progress))
