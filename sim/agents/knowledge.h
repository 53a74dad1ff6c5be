// What a battle has shown of each side to the other. See docs/agents.md.

#ifndef POKEROUND_SIM_AGENTS_KNOWLEDGE_H_
#define POKEROUND_SIM_AGENTS_KNOWLEDGE_H_

#include <array>
#include <cstdint>

#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"
#include "mechanics/rules/event.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/dice.h"

namespace pokeround {

// Open sheets show each foe's ability, item, moves and Tera type.
enum class Sheets : uint8_t { kClosed, kOpen };

// One Pokémon as its foes last saw it. kNone stands for what they do not know.
struct Sighting {
  friend bool operator==(const Sighting&, const Sighting&) = default;

  Species species = Species::kNone;
  Ability ability = Ability::kNone;
  Item item = Item::kNone;
  Item used_item = Item::kNone;
  std::array<Move, kMaxMoves> moves = {};  // In the order they were shown.
  uint8_t level = 0;
  Gender gender = Gender::kNone;
  uint8_t hp_percent = 0;
  Status status = Status::kNone;
  uint8_t turns_asleep = 0;
  Type tera_type = Type::kNone;
  bool terastallized = false;
  bool item_known = false;  // Then an `item` of kNone means that it has none.
  bool seen = false;        // It has been on the field.
  bool fainted = false;
};

// In the order of team preview, or without one, of first appearance.
using Roster = std::array<Sighting, kMaxTeamSize>;

// Volatiles that would give away an item, an ability or a choice.
inline constexpr VolatileSet kUnseenVolatiles = {
    Volatile::kChoiceLock, Volatile::kCounter, Volatile::kMetronome,
    Volatile::kMirrorCoat, Volatile::kPursuit, Volatile::kTruant,
    Volatile::kUnburden};

// Rounded up, but 100 only at full HP.
constexpr int HpPercent(unsigned hp, unsigned max_hp) {
  const auto percent = static_cast<int>((100 * hp + max_hp - 1) / max_hp);
  return percent - (percent == 100 && hp < max_hp);
}

// Plain bytes that go along with a State. A Witness keeps them up to date.
class Knowledge {
 public:
  Knowledge() = default;
  // What shows in `state` alone, with the species of a team preview if
  // `previewed`. In mid-battle, a reserve counts as seen if it has a scar.
  Knowledge(const State& state, bool previewed, Sheets sheets);

  const Roster& roster(int side) const { return rosters_[side]; }
  // The place in its side's roster of whom it was last taken for; -1 if none.
  int ShownAs(MonId id) const { return traces_[Index(id)].shown_as - 1; }
  // Of an active Pokémon, if it is known.
  Ability PresentAbility(MonId id) const { return traces_[Index(id)].ability; }

  // An item may prolong these unseen, so they count down from their usual
  // duration until that has passed. `viewer` knows its own items; -1 is neither
  // side.
  int WeatherTurns(const Field& field, int viewer) const {
    return weather_.Shown(field.weather_turns, viewer);
  }
  int TerrainTurns(const Field& field, int viewer) const {
    return terrain_.Shown(field.terrain_turns, viewer);
  }
  int Number(const State& state, int side, SideCondition id, int viewer) const {
    return courts_[side][id].Shown(state.sides[side].conditions[id], viewer);
  }

  // After a choice was refused for a hidden reason, its player is told what
  // it really may do, until the battle moves on.
  void ShowLimits(int side) { limits_shown_[side] = true; }
  bool limits_shown(int side) const { return limits_shown_[side]; }

 private:
  friend class Witness;

  struct Trace {
    Sighting disguise_before;  // Its Illusion's model, as known at its entry.
    Ability ability = Ability::kNone;
    uint8_t place = 0;  // In the roster, from 1.
    uint8_t shown_as = 0;
  };
  struct Extension {
    int Shown(int left, int viewer) const {
      return viewer != side && left > turns ? left - turns : left;
    }
    uint8_t turns = 0;
    uint8_t side = 0;
  };

  static int Index(MonId id) {
    return SideOf(id) * kMaxTeamSize + MemberOf(id);
  }
  Trace& TraceOf(MonId id) { return traces_[Index(id)]; }
  Sighting& Apparent(MonId id) { return rosters_[SideOf(id)][ShownAs(id)]; }
  Sighting& Enrol(const Pokemon& mon);
  void Show(const Pokemon& mon, const Pokemon& shown);
  void Enter(const State& state, const Battler& mon);
  void Unmask(const State& state, const Battler& mon);

  std::array<Roster, 2> rosters_;
  std::array<Trace, 2 * kMaxTeamSize> traces_;
  std::array<EnumArray<SideCondition, Extension>, 2> courts_;
  Extension weather_, terrain_;
  std::array<uint8_t, 2> enrolled_ = {};
  std::array<bool, 2> limits_shown_ = {};
  Sheets sheets_ = Sheets::kClosed;
};

// The sink for one step of a battle. It passes each event on to `next`.
class Witness final : public EventSink {
 public:
  Witness(const Rules& rules, Knowledge& knowledge, EventSink* next = nullptr)
      : rules_(rules), known_(knowledge), next_(next) {}

  void OnEvent(const Event& event, const State& state) override;

 private:
  void NoteCause(const Event& event, const State& state);
  void NoteMove(const Event& event, const Battler& user);
  void NoteStart(const Event& event, const State& state);
  void NoteChange(const Event& event, const State& state, const Battler& mon);
  void NoteHealth(const Event& event, const State& state);

  const Rules& rules_;
  Knowledge& known_;
  EventSink* next_;
};

// StartBattle, which also sets `knowledge`.
absl::StatusOr<State> StartWatchedBattle(const Rules& rules,
                                         const Format& format, const Team& p1,
                                         const Team& p2, Sheets sheets,
                                         Dice& dice, Knowledge& knowledge,
                                         EventSink* sink = nullptr);

}  // namespace pokeround

#endif  // POKEROUND_SIM_AGENTS_KNOWLEDGE_H_
