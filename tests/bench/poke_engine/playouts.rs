//! Times random play-outs on poke-engine, for ../compare.mjs.
//! Arguments: battles, the last turn, a seed, then twelve Pokémon in its own notation.

use poke_engine::choices::Choices;
use poke_engine::engine::abilities::Abilities;
use poke_engine::engine::generate_instructions::generate_instructions_from_move_pair;
use poke_engine::engine::items::Items;
use poke_engine::state::{Pokemon, PokemonIndex, Side, State};
use rand::prelude::*;
use std::time::Instant;

fn is_replacing(side: &Side) -> bool {
    side.force_switch || side.get_active_immutable().hp <= 0
}

/// The turns that were begun. As on Showdown, a replacement begins none.
fn play_out(mut state: State, last_turn: u64, rng: &mut SmallRng) -> u64 {
    use PokemonIndex::*;
    for side in [&mut state.side_one, &mut state.side_two] {
        side.active_index = *[P0, P1, P2, P3, P4, P5].choose(rng).unwrap();
    }
    let mut turns = 0;
    while state.battle_is_over() == 0.0 {
        if !is_replacing(&state.side_one) && !is_replacing(&state.side_two) {
            if turns == last_turn {
                break;
            }
            turns += 1;
        }
        let (one, two) = state.get_all_options();
        let (one, two) = (one.choose(rng).unwrap(), two.choose(rng).unwrap());
        // Its faster way, as deep in its own search: no branches for damage rolls or critical hits.
        let branches = generate_instructions_from_move_pair(&mut state, one, two, false);
        let mut rest = 100.0 * rng.random::<f32>();
        let drawn = branches.iter().find(|branch| {
            rest -= branch.percentage;
            rest < 0.0
        });
        state.apply_instructions(&drawn.or(branches.last()).unwrap().instruction_list);
    }
    turns
}

/// Its moves, ability and item that poke-engine has no name for, and so plays without.
fn count_unknown(mon: &Pokemon, written: &str) -> usize {
    let blanks = mon.moves.into_iter().filter(|slot| slot.id == Choices::NONE);
    blanks.count().saturating_sub(written.matches(",none;").count())
        + usize::from(mon.ability == Abilities::NONE)
        + usize::from(mon.item == Items::UNKNOWNITEM)
}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    assert_eq!(args.len(), 15, "three numbers and twelve Pokémon are needed");
    let [battles, last_turn, seed] = [0, 1, 2].map(|i| args[i].parse::<u64>().expect("a number"));
    let mut start = State::default();
    let mut unknown = 0;
    let places = start.side_one.pokemon.pkmn.iter_mut();
    for (mon, written) in places.chain(&mut start.side_two.pokemon.pkmn).zip(&args[3..]) {
        *mon = Pokemon::deserialize(written);
        unknown += count_unknown(mon, written);
    }
    start.set_conditional_mechanics();

    let mut rng = SmallRng::seed_from_u64(seed);
    play_out(start.clone(), last_turn, &mut rng);
    let began = Instant::now();
    let turns: u64 = (0..battles).map(|_| play_out(start.clone(), last_turn, &mut rng)).sum();
    let ms = 1000.0 * began.elapsed().as_secs_f64();
    println!(r#"{{"ms": {ms}, "turns": {turns}, "unknown": {unknown}}}"#);
}
