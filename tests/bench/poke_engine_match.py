"""The search against poke-engine's MCTS in gen9randombattle, at equal time.

Both see the whole position, and pokeround plays the turns. Each pair of teams is
played both ways. It needs poke-env, for its Pokédex, and poke-engine for Gen 9:

    pip install poke-engine==0.0.48 --config-settings=\
"build-args=--features poke-engine/terastallization --no-default-features"
"""

import argparse
import random
from collections import Counter

import poke_engine as engine
import pokeround as pr
from poke_env.data import GenData, to_id_str
from pokeround.proto.state_pb2 import Action, Exit

POKEDEX = GenData.from_gen(9).pokedex
STATUSES = {
    "brn": "burn",
    "frz": "freeze",
    "par": "paralyze",
    "psn": "poison",
    "slp": "sleep",
    "tox": "toxic",
}
WEATHERS = {
    "sunnyday": "sun",
    "raindance": "rain",
    "sandstorm": "sand",
    "snowscape": "snow",
    "desolateland": "harshsun",
    "primordialsea": "heavyrain",
}
SIDE_CONDITIONS = (
    "spikes",
    "toxic_spikes",
    "stealth_rock",
    "sticky_web",
    "tailwind",
    "reflect",
    "light_screen",
    "aurora_veil",
    "safeguard",
    "mist",
)
STATS = {
    "atk": "attack",
    "def": "defense",
    "spa": "special_attack",
    "spd": "special_defense",
    "spe": "speed",
}


def by_id(conditions):
    return {to_id_str(condition.name): condition for condition in conditions}


def two_types(types):
    return (*map(to_id_str, types), "typeless")[:2]


def pokemon_of(mon, usable=range(4)):
    species = to_id_str(mon.species)
    listed = POKEDEX[species]
    status = STATUSES.get(to_id_str(mon.status), "none")
    return engine.Pokemon(
        id=species,
        level=mon.level,
        types=two_types(mon.types or listed["types"]),
        base_types=two_types(listed["types"]),
        hp=mon.hp,
        maxhp=mon.max_hp,
        ability=to_id_str(mon.ability) or "none",
        item=to_id_str(mon.item) or "none",
        **{name: getattr(mon.stats, stat) for stat, name in STATS.items()},
        status=status,
        # Its sleep from Rest is the kind with a known end, and here all is known.
        rest_turns=min(3, mon.status_count) if status == "sleep" else 0,
        weight_kg=listed["weightkg"],
        moves=[
            engine.Move(to_id_str(move), pp, disabled=slot not in usable)
            for slot, (move, pp) in enumerate(zip(mon.moves, mon.pp))
        ],
        terastallized=mon.terastallized,
        tera_type=to_id_str(mon.tera_type),
    )


def side_of(state, side, name):
    (mon,) = side.active
    stint, volatiles = mon.stint, by_id(mon.volatiles)
    court, waiting = by_id(side.conditions), by_id(side.slot_a)
    numbers = {
        field: max(1, found.layers, found.turns)
        for field in SIDE_CONDITIONS
        if (found := court.get(field.replace("_", "")))
    }
    names = set(volatiles) - {"choicelock", "stall", "twoturnmove", "trapped"}
    for paradox in {"protosynthesis", "quarkdrive"} & names:
        names ^= {paradox, paradox + list(STATS)[volatiles[paradox].count % 8 - 1]}
    if "twoturnmove" in volatiles:
        names.add(to_id_str(volatiles["twoturnmove"].move))
    moves = list(mon.moves)
    pending = [
        a.move for a in state.queue if a.kind == Action.MOVE and a.seat.startswith(name)
    ]
    party = [
        pokemon_of(mon, {0, 1, 2, 3} - {slot - 1 for slot in stint.disabled_slots})
    ]
    party += map(pokemon_of, side.bench)
    return engine.Side(
        pokemon=party,
        baton_passing=stint.exit == Exit.BATON_PASS,
        shed_tailing=stint.exit == Exit.SHED_TAIL,
        wish=(waiting["wish"].turns, waiting["wish"].hp)
        if "wish" in waiting
        else (0, 0),
        future_sight=(waiting["futuremove"].turns, "0")
        if "futuremove" in waiting
        else (0, "0"),
        force_switch=stint.exit != Exit.STAYS and mon.hp > 0,
        force_trapped=stint.trapped,
        volatile_statuses=names,
        substitute_health=volatiles["substitute"].hp
        if "substitute" in volatiles
        else 0,
        **{
            f"{field}_boost": getattr(mon.boosts, stat) for stat, field in STATS.items()
        },
        accuracy_boost=mon.boosts.accuracy,
        evasion_boost=mon.boosts.evasion,
        last_used_move=f"move:{moves.index(stint.last_move)}"
        if stint.last_move in moves
        else "switch:0",
        switch_out_move_second_saved_move=to_id_str(pending[0]) if pending else "none",
        side_conditions=engine.SideConditions(
            **numbers,
            protect=int("stall" in volatiles),
            healing_wish=int("healingwish" in waiting),
            toxic_count=mon.status_count if party[0].status.lower() == "toxic" else 0,
        ),
    )


def their_choice(battle, side, milliseconds, counts):
    state = battle.to_proto()
    sides = {"p1": state.p1, "p2": state.p2}
    foe = "p2" if side == "p1" else "p1"
    room = by_id(state.field.conditions).get("trickroom")
    position = engine.State(
        side_one=side_of(state, sides[side], side),
        side_two=side_of(state, sides[foe], foe),
        weather=WEATHERS.get(to_id_str(state.field.weather), "none"),
        weather_turns_remaining=state.field.weather_turns or -1,
        terrain=to_id_str(state.field.terrain) or "none",
        terrain_turns_remaining=state.field.terrain_turns,
        trick_room=room is not None,
        trick_room_turns_remaining=room.turns if room else 0,
    )
    legal = battle.legal_choices(side)
    counts["choices"] += 1
    if len(legal) == 1:
        return legal[0]
    (mon,), texts = sides[side].active, {}
    for slot, move in enumerate(map(to_id_str, mon.moves), 1):
        texts[move], texts[f"{move}-tera"] = f"move {slot}", f"move {slot} terastallize"
    for place, member in enumerate(sides[side].bench, 2):
        texts[f"switch {to_id_str(member.species)}"] = f"switch {place}"
    try:
        result = engine.monte_carlo_tree_search(position, milliseconds)
    except BaseException as error:  # A panic in Rust is no Exception.
        if isinstance(error, KeyboardInterrupt):
            raise
    else:
        counts["iterations"] += result.total_visits
        for rank, option in enumerate(sorted(result.side_one, key=lambda o: -o.visits)):
            if (text := texts.get(option.move_choice)) in legal:
                counts["second choices"] += rank > 0
                return text
    # Revival Blessing, mostly. Our own search stands in, so that this costs it nothing.
    counts["stand-ins"] += 1
    return pr.solve(battle, side, seconds=milliseconds / 1000).draw(1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=400)
    parser.add_argument("--milliseconds", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    rng, counts = random.Random(flags.seed), Counter()
    for number in range(flags.battles):
        battle = pr.Battle(
            "gen9randombattle", seed=(flags.seed << 20) + number // 2, log=False
        )
        ours, theirs = ("p2", "p1") if number % 2 else ("p1", "p2")
        while not battle.over:
            choices = {}
            if battle.must_choose(ours):
                found = pr.solve(
                    battle,
                    ours,
                    seconds=flags.milliseconds / 1000,
                    seed=rng.getrandbits(64),
                )
                choices[ours] = found.draw(rng.getrandbits(64))
            if battle.must_choose(theirs):
                choices[theirs] = their_choice(
                    battle, theirs, flags.milliseconds, counts
                )
            battle.step(**choices)
        counts["wins"] += battle.winner == ours
    tally = pr.Tally(counts["wins"], flags.battles - counts["wins"], 0, 0)
    low, high = tally.interval
    print(
        f"{tally.p1_wins} wins in {tally.battles}: {tally.win_rate:.1%} ({low:.1%} to {high:.1%})\n"
        f"poke-engine made {counts['choices']} choices, of {counts['iterations'] // counts['choices']} "
        f"iterations each. Its first was not legal in {counts['second choices']}, and it had none "
        f"in {counts['stand-ins']}."
    )


if __name__ == "__main__":
    main()
