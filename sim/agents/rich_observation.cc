#include "sim/agents/rich_observation.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "sim/agents/typical_sets.h"

namespace pokeround {
namespace {

using internal::kWhole;

constexpr int kTypes = static_cast<int>(Type::kWater);

bool HasStandard(const Dex& dex, bool (*is_wanted)(const ItemData&)) {
  return std::ranges::any_of(dex.items.values, [&](const ItemData& item) {
    return item.standard && is_wanted(item);
  });
}

// The one that it would be most likely to use with a move.
Gimmick GimmickOf(const Rules& rules, const Side& side, const Battler& mon) {
  const Settings& settings = rules.settings();
  if (rules.dex()[mon.item].is_z_crystal && !side.Is(SideFlag::kUsedZMove))
    return Gimmick::kZMove;
  if (settings.dynamax && !side.Is(SideFlag::kUsedDynamax))
    return Gimmick::kDynamax;
  return settings.terastal && !side.Is(SideFlag::kUsedTera) ? Gimmick::kTera
                                                            : Gimmick::kNone;
}

}  // namespace

// Writes either the numbers or their layout, so that the two cannot differ.
class RichObserver::Writer {
 public:
  explicit Writer(std::span<float> numbers) : next_(numbers.data()) {}
  explicit Writer(std::vector<ObservedField>& layout) : layout_(&layout) {}

  template <typename... Parts>
  void Begin(const Parts&... parts) {
    if (layout_ != nullptr) part_ = absl::StrCat(parts..., ".");
  }
  template <typename Share>
  void Add(std::string_view name, int length, Share share) {
    if (layout_ != nullptr) [[unlikely]]
      return Name(name, length);
    for (int i = 0; i < length; ++i)
      *next_++ = std::clamp<float>(share(i), 0, 1);
  }
  void Add(std::string_view name, int part, int whole) {
    Add(name, 1, [&](int) {
      return static_cast<float>(part) / static_cast<float>(whole);
    });
  }
  void AddFeatures(std::span<const std::string_view> names,
                   const void* features) {
    if (layout_ != nullptr) [[unlikely]] {
      for (const std::string_view name : names) Name(name, 1);
      return;
    }
    const auto* bytes = static_cast<const uint8_t*>(features);
    for (size_t i = 0; i < names.size(); ++i)
      next_[i] = static_cast<float>(bytes[i]) / kWhole;
    next_ += names.size();
  }
  void AddTypes(std::array<Type, 2> types) {
    Add("types", kTypes, [&](int i) {
      return static_cast<float>(std::ranges::count(types, Type(i + 1)));
    });
  }
  void AddRecap(const Recap& recap) {
    Add("moved", recap.order != 0, 1);
    Add("order", recap.order, kSeats);
    Add("hp_lost", -recap.hp_change, 100);
    Add("hp_gained", recap.hp_change, 100);
    Add("came_in", recap.came_in, 1);
    Add("missed", recap.missed, 1);
    Add("took_critical", recap.took_critical, 1);
  }
  void AddMove(const MoveData& move) {
    AddTypes({move.type});
    Add("physical", move.category == Category::kPhysical, 1);
    Add("special", move.category == Category::kSpecial, 1);
    Add("power", move.power, 150);
    Add("protects", move.Has(kStalls), 1);
  }

 private:
  void Name(std::string_view name, int length) {
    const int start =
        layout_->empty() ? 0 : layout_->back().start + layout_->back().length;
    layout_->push_back({absl::StrCat(part_, name), start, length});
  }

  float* next_ = nullptr;
  std::vector<ObservedField>* layout_ = nullptr;
  std::string part_;
};

std::vector<int> CompactActions(const Format& format) {
  const Rules& rules = StandardRules(format.rules);
  const bool megas = HasStandard(rules.dex(), [](const ItemData& item) {
    return item.megas[0].to != Species::kNone;
  });
  const bool crystals = HasStandard(
      rules.dex(), [](const ItemData& item) { return item.is_z_crystal; });
  const bool has_gimmick[] = {true,
                              megas,
                              crystals,
                              crystals,
                              rules.settings().dynamax,
                              rules.settings().terastal};
  std::vector<int> actions;
  for (int action = 0; action < kActions; ++action) {
    const Option option = OptionOf(action);
    if (has_gimmick[static_cast<int>(option.gimmick)] &&
        (option.target == 0 || format.slots > 1))
      actions.push_back(action);
  }
  return actions;
}

RichObserver::RichObserver(const Rules& rules, int slots)
    : rules_(rules), slots_(slots), reader_(rules) {
  for (int type = 1; type <= kTypes; ++type) {
    plain_attacks_.values[type] = {
        internal::PlainAttack(rules.dex(), Type(type), Category::kPhysical),
        internal::PlainAttack(rules.dex(), Type(type), Category::kSpecial)};
  }
  View nothing;
  for (Side& side : nothing.state.sides) side.slots = slots;
  Writer writer(layout_);
  Write(nothing, {}, {}, writer);
}

// With even training, and an attack of each of its types where it has room.
Pokemon RichObserver::Guess(const Sighting& known, MonId id) const {
  const Dex& dex = rules_.dex();
  const SpeciesData& species = dex[known.species];
  PokemonSet set = {.species = known.species,
                    .ability = known.ability,
                    .item = known.item,
                    .moves = known.moves,
                    .training = internal::EvenTraining(dex, known.level),
                    .tera_type = known.tera_type};
  if (set.ability == Ability::kNone &&
      species.abilities == std::array<Ability, 3>{species.abilities[0]})
    set.ability = species.abilities[0];
  for (const Type type : species.types) {
    auto* room = std::ranges::find(set.moves, Move::kNone);
    const bool has_one = std::ranges::any_of(set.moves, [&](Move move) {
      return dex[move].type == type && dex[move].category != Category::kStatus;
    });
    if (room != set.moves.end() && !has_one)
      *room = plain_attacks_[type][species.base_stats[Stat::kSpa] >
                                   species.base_stats[Stat::kAtk]];
  }
  Pokemon mon = MakePokemon(dex, set, id);
  mon.hp = known.fainted ? 0 : std::max(1, mon.max_hp * known.hp_percent / 100);
  mon.status = known.status;
  mon.marks.Set(Mark::kTerastallized, known.terastallized);
  return mon;
}

// The view with a guess in the place of each foe that is known of.
State RichObserver::Apparent(const View& view,
                             std::array<bool, kMaxTeamSize>& seen) const {
  State state = view.state;
  const int n = 1 - view.side;
  Side& side = state.sides[n];
  side.size = 0;
  int placed = 0;
  for (int slot = 0; slot < slots_ && state.phase != Phase::kTeamPreview;
       ++slot) {
    Battler& mon = side.active[slot];
    const int place = std::max(0, MemberOf(mon.id));
    Sighting known = view.foes[place];
    known.species = mon.species;
    known.ability = mon.ability;
    known.hp_percent = mon.hp;
    const Pokemon guess = Guess(known, mon.id);
    mon.hp = guess.hp, mon.max_hp = guess.max_hp, mon.stats = guess.stats;
    mon.moves = guess.moves, mon.ability = guess.ability;
    mon.set_species =
        rules_.dex()[mon.species].battle_only_from != Species::kNone
            ? mon.base_species
            : mon.species;
    placed |= 1 << place;
    seen[side.size++] = true;
  }
  for (int place = 0; place < kMaxTeamSize && side.size < kMaxTeamSize;
       ++place) {
    const Sighting& known = view.foes[place];
    if (known.species == Species::kNone || (placed >> place & 1) != 0) continue;
    const Pokemon guess = Guess(known, MakeMonId(n, place));
    if (side.size < slots_) {
      Seat(rules_.dex(), guess, kMaxSlots * n + side.size,
           side.active[side.size]);
    } else {
      side.at(side.size) = guess;
    }
    seen[side.size++] = known.seen;
  }
  return state;
}

#define POKEROUND_NAME(name) #name,

void RichObserver::WriteMoves(const State& state, int side, int slot,
                              Writer& out) {
  static constexpr std::string_view kOption[] = {
      POKEROUND_OPTION_FEATURES(POKEROUND_NAME)};
  const Battler& mon = state.sides[side].active[slot];
  const Gimmick gimmick = GimmickOf(rules_, state.sides[side], mon);
  for (uint8_t i = 0; i < kMaxMoves; ++i) {
    const MoveSlot& known = mon.moves[i];
    const MoveData& move = rules_.dex()[known.id];
    out.Begin("own.active.", slot, ".move.", i);
    out.AddMove(move);
    out.Add("pp", known.pp, std::max<int>(1, known.max_pp));
    for (int foe = 0; foe < slots_; ++foe) {
      const auto describe = [&](Gimmick with) {
        if (known.id == Move::kNone || !mon.has_hp())
          return internal::OptionFeatures();
        const auto target = static_cast<int8_t>(slots_ == 1 ? 0 : foe + 1);
        return reader_
            .Describe(kMaxSlots * side + slot,
                      {Option::Kind::kMove, i, target, with})
            .features;
      };
      const internal::OptionFeatures changed = describe(gimmick);
      internal::OptionFeatures plain = describe(Gimmick::kNone);
      plain.gimmick_gain = changed.gimmick_gain;
      plain.gimmick_shield = changed.gimmick_shield;
      plain.gimmick_risk = changed.gimmick_risk;
      out.Begin("own.active.", slot, ".move.", i, ".at.", foe);
      // Those before are the kind of option.
      constexpr size_t kFirst = offsetof(internal::OptionFeatures, deals);
      out.AddFeatures(std::span(kOption).subspan(kFirst), &plain.deals);
    }
  }
}

void RichObserver::Write(const View& view, const Recaps& last_turn,
                         const Recaps& this_turn, Writer& out) {
  static constexpr std::string_view kField[] = {
      POKEROUND_FIELD_FEATURES(POKEROUND_NAME)};
  static constexpr std::string_view kSide[] = {
      POKEROUND_SIDE_FEATURES(POKEROUND_NAME)};
  static constexpr std::string_view kOwn[] = {
      POKEROUND_OWN_FEATURES(POKEROUND_NAME)};
  static constexpr std::string_view kMatchups[] = {
      POKEROUND_MATCHUP_FEATURES(POKEROUND_NAME)};
  static constexpr std::string_view kFacing[] = {
      POKEROUND_FACING_FEATURES(POKEROUND_NAME)};
  using enum Volatile;
  static constexpr std::pair<std::string_view, Volatile> kTimers[] = {
      {"taunt", kTaunt},
      {"encore", kEncore},
      {"disable", kDisable},
      {"heal_block", kHealBlock},
      {"throat_chop", kThroatChop},
      {"magnet_rise", kMagnetRise},
      {"yawn", kYawn},
      {"perish_song", kPerishSong}};
  const Dex& dex = rules_.dex();
  std::array<bool, kMaxTeamSize> seen = {};
  const State state =
      view.state.sides[view.side].size == 0 ? view.state : Apparent(view, seen);
  const internal::Features& features = reader_.Read(state);

  out.Begin("field");
  out.AddFeatures(kField, &features.field);
  out.Add("team_preview", state.phase == Phase::kTeamPreview, 1);
  for (const int n : {view.side, 1 - view.side}) {
    const bool own = n == view.side;
    const std::string_view who = own ? "own" : "foe";
    const Side& side = state.sides[n];
    out.Begin(who);
    out.AddFeatures(kSide, &features.sides[n]);
    for (int i = 0; i < kMaxTeamSize; ++i) {
      const internal::MonFeatures& mon = features.mons[kMaxTeamSize * n + i];
      const Pokemon& member = mon.standing != 0 ? side.at(i) : Pokemon();
      const SpeciesData& species = dex[member.species];
      out.Begin(who, ".party.", i);
      out.AddFeatures(kOwn, &mon);
      out.AddFeatures(kMatchups, &mon.all);
      out.Add("seen", mon.standing != 0 && (own || seen[i]), 1);
      out.Add("base_stats", 6, [&](int stat) {
        return static_cast<float>(species.base_stats.values[stat]) / 200;
      });
      out.AddTypes(member.tera() != Type::kNone
                       ? std::array{member.tera(), Type::kNone}
                   : mon.active != 0 ? side.active[i].types
                                     : species.types);
      for (int foe = 0; foe < slots_; ++foe) {
        out.Begin(who, ".party.", i, ".facing.", foe);
        out.AddFeatures(kFacing, &mon.facing[foe]);
      }
    }
    for (int slot = 0; slot < slots_; ++slot) {
      const Battler& mon = side.active[slot];
      const int seat = kMaxSlots * n + slot;
      out.Begin(who, ".active.", slot, ".turns");
      for (const auto& [name, id] : kTimers)
        out.Add(name, mon.Has(id) ? std::max(1, mon.volatiles.turns(id)) : 0,
                5);
      out.Add("dynamax",
              mon.dynamaxed()
                  ? internal::kDynamaxTurns - mon.volatiles.count(kDynamax)
                  : 0,
              5);
      out.Add("wish", side.slot[slot].conditions[SlotCondition::kWish], 3);
      out.Add("future_move",
              side.slot[slot].conditions[SlotCondition::kFutureMove], 3);
      out.Add("asleep",
              own ? view.turns_asleep[slot]
                  : view.foes[std::max(0, MemberOf(mon.id))].turns_asleep,
              3);
      out.Begin(who, ".active.", slot, ".last_turn");
      out.AddRecap(last_turn[seat]);
      out.AddMove(dex[last_turn[seat].move]);
      out.Begin(who, ".active.", slot, ".this_turn");
      out.AddRecap(this_turn[seat]);
      if (own) WriteMoves(state, n, slot, out);
    }
  }
}

#undef POKEROUND_NAME

void RichObserver::Observe(const View& view, const Recaps& last_turn,
                           const Recaps& this_turn, std::span<float> out) {
  Writer writer(out);
  Write(view, last_turn, this_turn, writer);
}

}  // namespace pokeround
