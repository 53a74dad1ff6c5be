// SampleWorld of view.h.

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cstdint>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "sim/agents/secrets.h"
#include "sim/agents/view.h"
#include "sim/public_formes.h"
#include "util/status_macros.h"

namespace pokeround {
namespace {

bool Contains(const std::array<Move, kMaxMoves>& moves, Move move) {
  return std::ranges::count(moves, move) != 0;
}

class Sampler {
 public:
  Sampler(const Rules& rules, const View& view, const CandidateSets& candidates,
          Dice& dice)
      : dex_(rules.dex()),
        view_(view),
        candidates_(candidates),
        dice_(dice),
        state_(view.state),
        foe_(1 - view.side),
        roster_(view.foes) {}

  absl::StatusOr<State> Sample();

 private:
  Species Family(Species species) const { return dex_[species].base_species; }
  bool CouldBe(Species forme, const Sighting& seen) const {
    return internal::AsListed(forme) == seen.species ||
           (!seen.seen && seen.moves[0] == Move::kNone &&
            internal::IsVeiled(dex_, forme));
  }
  bool IsFreeOfChoice(const Sighting& seen) const;
  int Misfit(const PokemonSet& set, const Sighting& seen) const;
  absl::StatusOr<PokemonSet> PickStranger();
  absl::StatusOr<PokemonSet> PickSet(const Sighting& seen);
  absl::StatusOr<Pokemon> Guess(int place);
  int HpFor(int percent, int max_hp);
  int PickPlace(bool is_disguised);
  void Embody(const Pokemon& guess, Battler& mon);
  void CopyModel(Battler& mon);
  void DrawCounters(Battler& mon);

  const Dex& dex_;
  const View& view_;
  const CandidateSets& candidates_;
  Dice& dice_;
  State state_;
  int foe_;
  Roster roster_;
  std::array<bool, kMaxTeamSize> placed_ = {};
};

// Whether it has used two moves since it came in.
bool Sampler::IsFreeOfChoice(const Sighting& seen) const {
  return !seen.item_known &&
         std::ranges::any_of(
             view_.state.sides[foe_].active, [&](const Battler& mon) {
               return mon.on_field() && &roster_[MemberOf(mon.id)] == &seen &&
                      std::popcount(mon.used_slots) > 1;
             });
}

int Sampler::Misfit(const PokemonSet& set, const Sighting& seen) const {
  int misfit = CouldBe(set.species, seen) ||
                       set.species == dex_[seen.species].battle_only_from
                   ? 0
                   : 16;
  for (const Move move : seen.moves)
    misfit += move != Move::kNone && !Contains(set.moves, move);
  const Item item = seen.item != Item::kNone ? seen.item : seen.used_item;
  misfit += dex_[set.item].is_choice && IsFreeOfChoice(seen);
  return misfit + (item != Item::kNone && item != set.item) +
         (seen.ability != Ability::kNone && seen.ability != set.ability) +
         (seen.tera_type != Type::kNone && seen.tera_type != set.tera_type);
}

// Of a species that is not on the roster, if one turns up.
absl::StatusOr<PokemonSet> Sampler::PickStranger() {
  constexpr int kMostTries = 200;
  const PokemonSet* set = nullptr;
  for (int tries = 0; tries < kMostTries; ++tries) {
    set = candidates_.Draw(dice_);
    if (set == nullptr)
      return absl::InvalidArgumentError(
          "there is no candidate set for a foe that has not shown");
    if (std::ranges::none_of(roster_, [&](const Sighting& other) {
          return Family(other.species) == Family(set->species);
        }))
      break;
  }
  return *set;
}

absl::StatusOr<PokemonSet> Sampler::PickSet(const Sighting& seen) {
  if (seen.species == Species::kNone) return PickStranger();
  const PokemonSet* picked = nullptr;
  int least = INT_MAX;
  double tied = 0;
  for (const auto& [set, weight] : candidates_.Of(seen.species)) {
    const int misfit = Misfit(set, seen);
    if (misfit > least) continue;
    tied = misfit < least ? weight : tied + weight;
    least = misfit;
    if (internal::DrawShare(dice_) * tied < weight) picked = &set;
  }
  if (picked != nullptr) return *picked;
  return absl::InvalidArgumentError(
      absl::StrCat("there is no candidate set for ", NameOf(seen.species)));
}

int Sampler::HpFor(int percent, int max_hp) {
  const auto [least, most] = internal::HpOfPercent(dex_.game, percent, max_hp);
  return most <= least ? std::min(least, max_hp)
                       : least + dice_.Below(most - least + 1);
}

absl::StatusOr<Pokemon> Sampler::Guess(int place) {
  Sighting& seen = roster_[place];
  placed_[place] = true;
  POKEROUND_ASSIGN_OR_RETURN(PokemonSet set, PickSet(seen));
  const MonId id = MakeMonId(foe_, place);
  if (seen.species == Species::kNone) {
    seen.species = set.species;
    return MakePokemon(dex_, set, id);
  }
  const PokemonSet brought = set;
  if (!CouldBe(set.species, seen)) set.species = seen.species;
  if (dex_[set.item].is_choice && IsFreeOfChoice(seen)) set.item = Item::kNone;
  set.training.level = seen.level;
  set.gender = seen.gender;
  if (view_.natures[place] != Nature::kNone)
    set.training.nature = view_.natures[place];
  if (seen.ability != Ability::kNone) set.ability = seen.ability;
  if (seen.item_known) set.item = seen.item;
  if (seen.tera_type != Type::kNone) set.tera_type = seen.tera_type;
  set.moves = seen.moves;
  for (const Move move : brought.moves) {
    const auto free = std::ranges::find(set.moves, Move::kNone);
    if (free != set.moves.end() && !Contains(set.moves, move)) *free = move;
  }
  Pokemon mon = MakePokemon(dex_, set, id);
  if (dex_[seen.species].battle_only_from == brought.species) {
    mon.set_species = brought.species;
    mon.set_ability = brought.ability;
  }
  mon.last_item = seen.item == Item::kNone ? seen.used_item : Item::kNone;
  mon.hp =
      seen.fainted ? 0 : HpFor(std::max<int>(1, seen.hp_percent), mon.max_hp);
  mon.status = seen.status;
  mon.times_hit = std::min<int>(6, view_.times_hit[place]);
  mon.marks.Set(Mark::kFainted, seen.fainted);
  mon.marks.Set(Mark::kTerastallized, seen.terastallized);
  mon.marks.Set(Mark::kSleptByFoe, seen.status == Status::kSleep);
  return mon;
}

// Who else was brought: all that have been seen, then any of the preview. For a
// Pokémon that must be in disguise, one that can have Illusion comes first.
int Sampler::PickPlace(bool is_disguised) {
  int picked = 0, best = -1, tied = 0;
  for (int place = 0; place < kMaxTeamSize; ++place) {
    const Sighting& seen = roster_[place];
    if (placed_[place] || (is_disguised && seen.fainted)) continue;
    if (seen.species == Species::kNone && best >= 0) continue;
    int rank = (seen.species != Species::kNone) + seen.seen;
    if (is_disguised &&
        (seen.ability == Ability::kIllusion ||
         dex_[seen.species].abilities[0] == Ability::kIllusion)) {
      rank += 2;
    }
    if (rank < best) continue;
    tied = rank > best ? 1 : tied + 1;
    best = rank;
    if (dice_.Below(tied) == 0) picked = place;
  }
  return picked;
}

// `mon` holds what the view shows of it.
void Sampler::Embody(const Pokemon& guess, Battler& mon) {
  const Battler seen = mon;
  static_cast<Pokemon&>(mon) = guess;
  mon.base_species = guess.species;
  mon.base_ability = guess.ability;
  if (guess.id != seen.id) {
    mon.illusion = seen.id;
    mon.ability = mon.base_ability = Ability::kIllusion;
    mon.types = dex_[guess.species].types;
  } else if (seen.species == internal::AsListed(guess.species)) {
    mon.species = guess.species;
  } else {
    mon.species = seen.species;
    mon.stats = RawStats(dex_, seen.species, guess.training);
    mon.stats[Stat::kHp] = guess.max_hp;
    mon.flags.Add(Flag::kStatsAltered);
  }
  if (mon.transformed()) CopyModel(mon);
  if (seen.ability != Ability::kNone && guess.id == seen.id)
    mon.ability = seen.ability;
  if (mon.dynamaxed()) mon.max_hp = mon.max_hp * (30 + mon.dynamax_level) / 20;
  mon.hp = HpFor(seen.hp, mon.max_hp);
  mon.status = seen.status;
  mon.status_count = seen.status_count;
  mon.times_hit = seen.times_hit;
  mon.used_slots = 0;
  for (int i = 0; i < kMaxMoves; ++i) {
    if ((seen.used_slots >> i & 1) != 0 && mon.Knows(seen.moves[i].id))
      mon.used_slots |= 1 << mon.SlotOf(seen.moves[i].id);
  }
  mon.marks.RemoveAll({Mark::kFainted, Mark::kTerastallized});
  mon.marks |= seen.marks;
  if (seen.tera_type != Type::kNone) mon.tera_type = seen.tera_type;
  if (dex_[mon.item].is_choice && mon.Knows(mon.last_move) && !mon.fainted()) {
    mon.volatiles.Add(Volatile::kChoiceLock);
    mon.volatiles.move(Volatile::kChoiceLock) = mon.last_move;
  }
}

// Transform copied one of the player's own, as a rule.
void Sampler::CopyModel(Battler& mon) {
  mon.own_moves = mon.moves;
  const Side& own = state_.sides[view_.side];
  for (int i = 0; i < own.size; ++i) {
    const Pokemon& model = own.at(i);
    if (model.species != mon.species) continue;
    const uint16_t hp = mon.stats[Stat::kHp];
    mon.stats = model.stats;
    mon.stats[Stat::kHp] = hp;
    mon.ability = model.ability;
    mon.moves = model.moves;
    for (MoveSlot& slot : mon.moves)
      slot.pp = slot.max_pp = std::min<uint8_t>(5, slot.max_pp);
    return;
  }
}

void Sampler::DrawCounters(Battler& mon) {
  internal::DrawSecrets(mon.side() == foe_, state_.phase != Phase::kMoves, mon,
                        dice_);
  mon.speed = static_cast<int16_t>(mon.stats[Stat::kSpe]);
}

absl::StatusOr<State> Sampler::Sample() {
  Side& foe = state_.sides[foe_];
  const bool preview = state_.phase == Phase::kTeamPreview;
  std::array<int, kMaxTeamSize> places = {0, 1, 2, 3, 4, 5};
  if (!preview) {
    for (int i = 0; i < foe.slots; ++i) {
      places[i] = MemberOf(foe.active[i].id);
      // Two that look alike, or one that looks like the fallen: Illusion.
      if (placed_[places[i]] ||
          (roster_[places[i]].fainted && !foe.active[i].fainted())) {
        places[i] = -1;
      } else {
        placed_[places[i]] = true;
      }
    }
  }
  for (int i = 0; i < foe.size; ++i) {
    if (!preview && (i >= foe.slots || places[i] < 0))
      places[i] = PickPlace(/*is_disguised=*/i < foe.slots);
    POKEROUND_ASSIGN_OR_RETURN(const Pokemon guess, Guess(places[i]));
    if (i >= foe.slots) {
      foe.at(i) = guess;
    } else if (preview) {
      Seat(dex_, guess, 2 * foe_ + i, foe.active[i]);
    } else {
      Embody(guess, foe.active[i]);
    }
    internal::DrawStatusCount(dex_, foe.at(i), roster_[places[i]].turns_asleep,
                              dice_);
  }
  Side& own = state_.sides[view_.side];
  for (int i = 0; i < own.size; ++i)
    internal::DrawStatusCount(dex_, own.at(i), view_.turns_asleep[i], dice_);
  for (int i = 0; i < foe.slots; ++i) {
    DrawCounters(own.active[i]);
    DrawCounters(foe.active[i]);
    if (foe.slot[i].conditions.Has(SlotCondition::kWish) &&
        dex_.generation >= 5)
      foe.slot[i].wish_hp = foe.active[i].Part(2);
  }
  internal::DrawFieldSecrets(dex_, state_, dice_);
  internal::DrawPendingMoves(dex_, state_, dice_);
  return state_;
}

}  // namespace

absl::StatusOr<State> SampleWorld(const Rules& rules, const View& view,
                                  const CandidateSets& candidates, Dice& dice) {
  if (view.state.phase == Phase::kOver)
    return absl::FailedPreconditionError("the battle is over");
  if (&candidates.rules().dex() != &rules.dex())
    return absl::InvalidArgumentError(
        "the candidate sets are for another game");
  POKEROUND_ASSIGN_OR_RETURN(State state,
                             Sampler(rules, view, candidates, dice).Sample());
  if (state.phase == Phase::kMoves) PrepareDecision(rules, state);
  return state;
}

absl::StatusOr<State> SampleWorld(const Rules& rules, const View& view,
                                  std::span<const PokemonSet> candidates,
                                  Dice& dice) {
  CandidateSets sets(rules);
  for (size_t i = 0; i < candidates.size(); ++i) {
    if (const absl::Status status = sets.Add(candidates[i]); !status.ok())
      return absl::Status(status.code(), absl::StrCat("candidate set ", i + 1,
                                                      ": ", status.message()));
  }
  return SampleWorld(rules, view, sets, dice);
}

}  // namespace pokeround
