"""The damage calculator. proto/damage.proto describes each field."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from google.protobuf.message import Message

from pokeround import _core
from pokeround._core import Error
from pokeround._inputs import fill, whole
from pokeround.proto.damage_pb2 import (
    DamageQuery,
    DamageResult,
    SpreadQuery,
    SpreadResult,
)
from pokeround.proto.state_pb2 import BattleState, Pokemon
from pokeround.proto.team_pb2 import Team

Fields: TypeAlias = Mapping[str, Any] | Message
PokemonLike: TypeAlias = str | Fields
"""A species, a set as Showdown exports it, or a Pokemon message or its fields.

Among the fields, "set" may give an export for the others to add to.
"""


def pokemon_of(format: str, given: PokemonLike) -> Pokemon:
    pokemon = Pokemon()
    if isinstance(given, str):
        if not any(c in given for c in "\n@|"):
            return Pokemon(species=given)
        sets = Team.FromString(_core.parse_sets(format, given.encode())).members
        if len(sets) != 1:
            raise Error(f"expected one set, not {len(sets)}")
        fields = {field.name: value for field, value in sets[0].ListFields()}
        fields.pop("nickname", None)
        fields["moves"] = list(sets[0].moves)
        for name, none in (("gender", "N"), ("ability", "No Ability")):
            if fields.get(name) == none:
                fields[name] = ""
        fill(pokemon, fields)
    elif isinstance(given, Mapping) and "set" in given:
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


def calc(state: Any, *attacks: str | Fields, **options: Any) -> DamageResult:
    """The damage of attacks in a Battle or a BattleState, and their odds to knock out.

    An attack is a move's name, used by p1a on p2a, or the fields of an Attack.
    `options` are further fields of a DamageQuery, such as `explain=True` or
    `risks={"misses": True}`.
    """
    query = DamageQuery()
    listed = [{"move": each} if isinstance(each, str) else each for each in attacks]
    given = state.to_proto() if hasattr(state, "to_proto") else state
    fill(query, {"state": given, "attacks": listed, **options})
    return DamageResult.FromString(_core.damage(query.SerializeToString()))


def ko_chance(
    state: Any, *attacks: str | Fields, turns: int = 1, **options: Any
) -> float:
    """The chance that the target has fainted after `turns` turns of `calc`'s attacks."""
    whole("turns", turns, 1)
    chances = calc(state, *attacks, **options).knock_out
    if turns <= len(chances):
        return float(chances[turns - 1])
    if not chances or chances[-1] == 1:
        return float(bool(chances))
    raise Error(f"the odds are known for {len(chances)} turns, not {turns}")


def spread(format: str, pokemon: PokemonLike, *demands: Fields) -> SpreadResult:
    """The cheapest EVs, or stat points, with which a Pokémon meets every demand.

    A demand has the fields of a SpreadQuery.Demand. For short, "foe" gives p2a, and
    an attack may be a move's name:
    `{"kind": "SURVIVE", "foe": "Garchomp", "attacks": ["Earthquake"]}`.
    """
    query = SpreadQuery(format=format, pokemon=pokemon_of(format, pokemon))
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
    return SpreadResult.FromString(_core.spread(query.SerializeToString()))
