// Who is who, and who stands where.

#include <algorithm>
#include <utility>

#include "mechanics/rules/turn.h"
#include "sim/follow/tracker.h"

namespace pokeround::follow::internal {

void Tracker::Give(MonId id, const Premise& premise) {
  Pokemon& mon = member(id);
  mon = MakePokemon(dex(), premise.set, id);
  if (Battler* seated = &state_.sides[SideOf(id)].active[MemberOf(id) & 1];
      seated->id == id) {
    Seat(dex(), mon, seated->seat, *seated);
  }
  Record& known = record(mon);
  known.certainty = premise.certainty;
  known.name = premise.name;
  // Only a request gives a set together with its name.
  if (premise.certainty == Certainty::kGiven && premise.name != 0)
    known.fitted_to = premise.set.species;
  known.shown.species = AsBrought(dex(), AsListed(premise.set.species));
  known.shown.training.level = premise.set.training.level;
  known.shown.gender = premise.set.gender;
  known.veiled = true;
}

// Takes what the first line about it says.
void Tracker::Introduce(MonId id, const Details& details) {
  Pokemon& mon = member(id);
  Record& known = record(mon);
  if (known.exists() && !known.veiled) return;
  known.veiled = details.veiled;
  known.shown.species = AsBrought(dex(), details.species);
  known.shown.training.level = details.level;
  known.shown.gender = details.gender;
  known.forme = details.species;
  if (known.certainty == Certainty::kUnknown) {
    const Pokemon before = mon;
    PokemonSet set = known.shown;
    set.species = details.species;
    mon = MakePokemon(dex(), set, id);
    mon.set_species = known.shown.species;
    if (before.species != Species::kNone) mon.marks = before.marks;
    return;
  }
  mon.gender = details.gender;
  if (mon.level() == details.level) return;
  // Usage and teams from elsewhere say nothing of the level here.
  mon.training.level = details.level;
  mon.stats = RawStats(dex(), mon.species, mon.training);
  mon.hp = mon.max_hp = mon.stats[Stat::kHp];
}

void Tracker::Enrol(MonId id) {
  Record& known = record(member(id));
  if (known.place != 0) return;
  known.place = ++enrolled_[SideOf(id)];
}

SmallList<MonId, kMaxTeamSize> Tracker::Strangers(int side) const {
  SmallList<MonId, kMaxTeamSize> ids;
  for (int place = 1; place <= enrolled_[side]; ++place) {
    for (int i = 0; i < kMaxTeamSize; ++i) {
      const Record& known = records_[side][i];
      if (known.place == place && known.certainty != Certainty::kGiven)
        ids.push_back(MakeMonId(side, i));
    }
  }
  return ids;
}

MonId Tracker::FreePlace(int side) const {
  const int size = sizes_[side] != 0 ? sizes_[side] : kMaxTeamSize;
  const auto count = std::ranges::count_if(records_[side], &Record::exists);
  if (count >= (previewed_ ? 0 : size)) return MonId::kNone;
  const auto free = std::ranges::find(records_[side], false, &Record::exists);
  return MakeMonId(side, static_cast<int>(free - records_[side].begin()));
}

// Without Species Clause, several can go by one name. `taken` has a bit for
// each member to pass over.
MonId Tracker::BestMatch(int side, Name name, const Details& details,
                         const Health* health, int taken) const {
  MonId best = MonId::kNone;
  int most = -1;
  for (int i = 0; i < kMaxTeamSize; ++i) {
    const Record& known = records_[side][i];
    if ((taken >> i & 1) != 0 || !known.exists() ||
        Family(known.shown.species) != Family(details.species) ||
        (known.name != 0 && name != 0 && known.name != name)) {
      continue;
    }
    const MonId id = MakeMonId(side, i);
    const Pokemon& mon = member(id);
    const int position = state_.sides[side].PositionOf(id);
    const bool out = position < state_.slots() &&
                     state_.sides[side].active[position].on_field();
    const bool same_hp =
        health != nullptr && (known.entered ? known.health.hp == health->hp
                                            : health->hp == health->scale);
    const bool named = name != 0 && known.name == name;
    const int score =
        64 * (named && details.nicknamed) +
        32 * (known.shown.species == AsBrought(dex(), details.species)) +
        16 * (health != nullptr && !out && !mon.fainted()) +
        8 * (known.shown.gender == details.gender) +
        4 * (known.shown.training.level == details.level) + 2 * same_hp + named;
    if (score <= most) continue;
    most = score;
    best = id;
  }
  return best;
}

// A member on the bench that may be out under an Illusion.
MonId Tracker::IllusionHolder(int side, MonId but) const {
  const Side& own = state_.sides[side];
  for (int i = 0; i < kMaxTeamSize; ++i) {
    const Pokemon& mon = own.at(i);
    const Record& known = record(mon.id);
    const bool sure = known.certainty == Certainty::kGiven;
    const Ability ability = sure ? mon.set_ability
                            : known.shown.ability != Ability::kNone
                                ? known.shown.ability
                                : dex()[known.shown.species].abilities[0];
    if (ability == Ability::kIllusion && mon.id != but && !mon.fainted() &&
        !(i < own.slots && own.active[i].on_field())) {
      return mon.id;
    }
  }
  return MonId::kNone;
}

bool Tracker::HasDouble(MonId id) const {
  const Record& own = record(id);
  return std::ranges::any_of(records_[SideOf(id)], [&](const Record& other) {
    return dex()[other.shown.species].abilities[0] == Ability::kIllusion ||
           other.shown.ability == Ability::kIllusion ||
           (&other != &own &&
            Family(other.shown.species) == Family(own.shown.species));
  });
}

Objection Tracker::Unmask(int seat, MonId holder) const {
  const Record& known = record(holder);
  return {"it shows an Illusion that earlier lines rule out",
          seat,
          {{.species = member(holder).species,
            .level = known.shown.training.level,
            .gender = known.shown.gender,
            .nicknamed = true},
           known.name,
           /*secret=*/known.certainty == Certainty::kGiven}};
}

Objection Tracker::Preview(const PublicEvent& event) {
  const int side = event.subject.side;
  int listed = 0;
  for (int i = 0; i < kMaxTeamSize; ++i)
    listed |= (records_[side][i].place != 0) << i;
  // A premise in the next place is this one, if it can be.
  const int next = std::min(enrolled_[side], kMaxTeamSize - 1);
  MonId id = MakeMonId(side, next);
  if (const Record& known = records_[side][next];
      known.place != 0 ||
      (known.exists() &&
       Family(known.shown.species) != Family(event.details.species))) {
    id = BestMatch(side, 0, event.details, nullptr, listed);
  }
  if (id == MonId::kNone) return {"its side's team has no place for it"};
  previewed_ = true;
  Introduce(id, event.details);
  Enrol(id);
  told_.Preview(id, AppearanceOf(event.details));
  return {};
}

// `model` is whom the line shows, and `id` who comes in.
Objection Tracker::Identify(const PublicEvent& event, MonId& id, MonId& model) {
  const int side = event.subject.side;
  const auto find = [&](Name name, const Details& details) {
    MonId found = BestMatch(side, name, details, &event.health);
    if (found == MonId::kNone) found = FreePlace(side);
    if (found == MonId::kNone) return found;
    Introduce(found, details);
    if (name != 0) record(member(found)).name = name;
    return found;
  };
  id = model = find(event.subject.name, event.details);
  if (model != MonId::kNone && event.truly.details.species != Species::kNone)
    id = find(event.truly.name, event.truly.details);
  if (id == MonId::kNone) {
    return {previewed_ || sizes_[side] < kMaxTeamSize
                ? "its side has no such Pokémon"
                : Objection::kSeventhPokemon};
  }
  Pokemon& mon = member(id);
  const Battler* twin = Seated(id);
  if (!mon.fainted() && twin == nullptr) return {};

  // It cannot be here twice, nor after it fell: one of them is an Illusion.
  const bool returns = twin != nullptr && twin->seat == event.subject.seat();
  MonId holder = IllusionHolder(side, id);
  if (returns && holder == MonId::kNone && HasDouble(id)) return {};
  if (holder == MonId::kNone && id == model) {
    if (returns && FreePlace(side) != MonId::kNone) return {};
    holder = find(0, {.species = Species::kZoroark, .veiled = true});
  }
  if (twin != nullptr && id != model && holder != MonId::kNone && !returns)
    return Unmask(twin->seat, holder);
  if (holder == MonId::kNone || holder == id || member(holder).fainted() ||
      Seated(holder) != nullptr || (twin != nullptr && id != model)) {
    return {twin != nullptr ? "that Pokémon is out already"
                            : "that Pokémon has fainted"};
  }
  if (twin != nullptr) {
    // A hit breaks an Illusion, and one of the last two can only copy the
    // other.
    if (stints_[twin->seat].hit ||
        (event.details.tera != Type::kNone && twin->tera() == Type::kNone) ||
        (!returns && state_.sides[side].standing == 2 &&
         twin->position() == 1)) {
      id = holder;
    } else if (!returns) {
      return Unmask(twin->seat, holder);
    }
    return {};
  }
  Pokemon& fallen = member(holder);
  Enrol(holder);
  fallen.hp = 0;
  fallen.status = Status::kNone;
  fallen.status_count = 0;
  fallen.marks.Add(Mark::kFainted);
  record(fallen).entered = true;
  record(fallen).hp_percent = 0;
  record(fallen).health = {};
  mon.marks.Remove(Mark::kFainted);
  return {};
}

// All that happens unseen as it leaves.
void Tracker::Withdraw(Battler& mon) {
  if (generation() <= 5 && mon.on_field()) LeaveOlderSeat(mon);
  if (mon.on_field() && mon.hp != 0 &&
      (*rules_)[mon.ability].hooks.Has(Hook::kSwitchOut)) {
    Rehearse([&](Turn& turn) {
      Battler& copy = turn.state().at(mon.seat);
      turn.Notify<SwitchOut>(copy);
      if (!stint(mon).regenerated) mon.hp = copy.hp;
      if (copy.status != Status::kNone) return;
      mon.status = Status::kNone;
      mon.status_count = 0;
    });
  }
  for (int seat = 0; seat < kSeats; ++seat) {
    Volatiles& held = state_.at(seat).volatiles;
    if (held.source(Volatile::kTrapped) == mon.id)
      held.Remove(Volatile::kTrapped);
    if (mon.Has(Volatile::kCommanded) && seat >> 1 == mon.side())
      held.Remove(Volatile::kCommanding);
  }
  if (Action* pending = state_.queue.Find(ActionKind::kMove, mon.seat))
    state_.queue.Take(pending);
  if (stint(mon).name == 0) mon.base_species = mon.species;
  Pokemon left = stint(mon).name != 0 ? Unseat(dex(), mon) : Pokemon(mon);
  left.hp = mon.Undynamaxed(mon.hp);
  left.max_hp = left.stats[Stat::kHp];
  left.hp = std::min(left.hp, left.max_hp);
  if (left.status == Status::kToxic) left.status_count = 0;
  if (rules_->game() == Game::kChampions) left.times_hit = 0;
  Seat(dex(), left, mon.seat, mon);
}

Objection Tracker::Switch(const PublicEvent& event) {
  if (event.subject.slot < 0 || event.subject.slot >= state_.slots())
    return {"there is no such place on the field"};
  if (event.health.hp == 0) return {"it comes in without HP"};
  FinishMove();
  if (state_.phase == Phase::kTeamPreview) {
    state_.phase = Phase::kMoves;
    for (int n = 0; n < 2; ++n) {
      int& size = sizes_[n];
      if (size == 0) size = previewed_ ? enrolled_[n] : kMaxTeamSize;
      if (previewed_) size = std::min<int>({size, enrolled_[n], state_.bring});
      if (size < state_.slots()) return {"a side has too few Pokémon"};
      state_.sides[n].standing = size;
    }
  }
  MonId id, model;
  if (const Objection objection = Identify(event, id, model)) return objection;
  Side& side = state_.sides[event.subject.side];
  Battler& mon = side.active[event.subject.slot];
  if (mon.on_field() && mon.hp == 0)
    return {"a Pokémon without HP has not fainted"};

  Volatiles passed;
  const bool baton = mon.exit == Exit::kBatonPass && event.verb != Verb::kDrag;
  const bool tail = mon.exit == Exit::kShedTail && event.verb != Verb::kDrag;
  const Boosts boosts = baton ? mon.boosts : Boosts();
  mon.volatiles.set().ForEach([&](Volatile passing) {
    if (baton ? !(*rules_)[passing].traits.Has(Trait::kNotPassed)
              : tail && passing == Volatile::kSubstitute) {
      passed.Add(passing);
      passed.CopyPayload(mon.volatiles, passing);
    }
  });
  Withdraw(mon);
  const int position = side.PositionOf(id);
  const Pokemon incoming = side.at(position);
  if (position >= side.slots) {
    side.at(position) = mon;
  } else {
    Seat(dex(), mon, side.active[position].seat, side.active[position]);
  }
  Seat(dex(), incoming, mon.seat, mon);
  mon.volatiles = passed;
  mon.boosts = boosts;
  if (mon.Has(Volatile::kPowerTrick))
    std::swap(mon.stats[Stat::kAtk], mon.stats[Stat::kDef]);

  const bool pinned = event.truly.details.species != Species::kNone;
  const bool secret =
      pinned ? event.truly.secret
             : id != model && record(id).certainty == Certainty::kGiven;
  mon.illusion = id != model ? model : MonId::kNone;
  stint(mon) = {.name = event.subject.name, .unmasked = pinned && !secret};
  Enrol(model);
  if (!secret) Enrol(id);
  Enter(mon, event);
  Appearance shown = AppearanceOf(event.details);
  shown.hp_percent = record(mon).hp_percent;
  shown.status = mon.status;
  told_.Enter(mon.seat, model, shown);
  told_.Identify(mon.seat, id);
  return {};
}

void Tracker::Enter(Battler& mon, const PublicEvent& event) {
  Record& known = record(mon);
  const bool first = !std::exchange(known.entered, true);
  mon.flags |= {Flag::kOnField, Flag::kNewlySwitched};
  MakeJunior(mon);
  const auto hears = [&](Hook hook) {
    return known.certainty != Certainty::kUnknown &&
           (*rules_)[mon.species].hooks.Has(hook);
  };
  if ((first && hears(Hook::kBattleStart)) || hears(Hook::kEntering)) {
    Rehearse([&](Turn& turn) {
      Battler& copy = turn.state().at(mon.seat);
      BattleStart start(turn);
      Entering entering(turn);
      if (first) turn.SendTo(copy.species, start, copy);
      turn.SendTo(copy.species, entering, copy);
      copy.ability = copy.base_ability;
      mon = copy;
    });
  }
  if (const Species listed = event.details.species;
      mon.illusion == MonId::kNone) {
    if (listed != AsListed(mon.species)) {
      if (first) Doubt(mon, Misfit::Kind::kShown, listed);
      const Ability ability = mon.ability;
      const bool fresh =
          first && dex()[listed].battle_only_from == Species::kNone;
      TakeForme(mon, listed);
      if (fresh) {
        mon.ability = mon.base_ability = ability;
        mon.set_species = listed;
        known.new_ability = false;
      }
    }
    known.forme = listed;
  }
  if (event.details.tera != Type::kNone && rules_->settings().terastal) {
    Terastallize(mon, event.details.tera);
  } else if (HasDouble(mon.id) || !previewed_) {
    mon.marks.Remove(Mark::kTerastallized);  // That was its double's.
  }
  SetHealth(mon, event.health);
  if (first && known.exact && mon.illusion == MonId::kNone)
    known.max_hp = mon.max_hp;
  SetItem(mon, mon.item);
  mon.ability_memory = mon.ability == Ability::kTrace;
}

Objection Tracker::Replace(const PublicEvent& event, Battler& mon) {
  Record& known = record(mon);
  if (!stint(mon).unmasked ||
      Family(known.shown.species) != Family(event.details.species)) {
    return {"it shows an Illusion that earlier lines rule out",
            mon.seat,
            {event.details, event.subject.name}};
  }
  known.name = stint(mon).name = event.subject.name;
  mon.illusion = MonId::kNone;
  told_.Unmask(mon.seat, mon.id, AppearanceOf(event.details));
  if (known.veiled) {
    known.veiled = false;
    known.shown.species = mon.set_species = event.details.species;
  }
  if (mon.base_species != event.details.species)
    TakeForme(mon, event.details.species);
  if (!stint(mon).ability_replaced) RevealAbility(mon, Ability::kIllusion);
  return {};
}

void Tracker::SwapSeats(int side) {
  auto& active = state_.sides[side].active;
  FinishMove();
  told_.SwapSeats(side);
  std::swap(stint(active[0]), stint(active[1]));
  std::swap(active[0], active[1]);
  std::swap(active[0].seat, active[1].seat);
  for (Action& action : state_.queue) {
    if (action.seat >> 1 == side && action.kind == ActionKind::kMove)
      action.seat ^= 1;
  }
}

void Tracker::Faint(Battler& mon) {
  Side& side = state_.sides[mon.side()];
  SetHealth(mon, {});
  told_.Faint(mon.seat);
  if (mon.id == use_.user && dex()[use_.move].Has(kFaintsUserOnHit))
    LeaveSilentEffects(mon, use_);
  Withdraw(mon);
  mon.marks.RemoveAll(
      {Mark::kTerastallized, Mark::kRevertsOnFaint, Mark::kSleptByFoe});
  mon.marks.Add(Mark::kFainted);
  side.standing -= side.standing != 0;
  side.total_fainted += side.total_fainted < 100;
  side.flags.Add(SideFlag::kFaintedThisTurn);
  CutTurnShort();
}

void Tracker::MakeJunior(Battler& mon) {
  if (state_.slots() == 1) return;
  const int rank = mon.seniority;
  for (int seat = 0; seat < kSeats; ++seat)
    state_.at(seat).seniority -= state_.at(seat).seniority > rank;
  mon.seniority = kSeats - 1;
}

}  // namespace pokeround::follow::internal
