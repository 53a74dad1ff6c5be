// What a battle has shown of each side to the other. See docs/agents.md.

#ifndef POKEROUND_SIM_AGENTS_KNOWLEDGE_H_
#define POKEROUND_SIM_AGENTS_KNOWLEDGE_H_

#include <array>
#include <cstdint>
#include <utility>

#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"
#include "mechanics/rules/event.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/dice.h"
#include "sim/public_hp.h"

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

// Volatiles that would give away an item, an ability, a choice or a draw.
inline constexpr VolatileSet kUnseenVolatiles = [] {
  VolatileSet unseen;
  for (const auto& descriptor : internal::kVolatileDescriptors) {
    if (descriptor.secrecy != internal::Secrecy::kPublic)
      unseen.Add(descriptor.id);
  }
  return unseen;
}();

// What is said of a Pokémon as it comes in. Under an Illusion, much is false.
struct Appearance {
  Species species = Species::kNone;
  uint8_t level = 0;
  Gender gender = Gender::kNone;
  uint8_t hp_percent = 100;
  Status status = Status::kNone;
  Type tera = Type::kNone;
};

// What one turn has shown of the Pokémon in a seat.
struct Recap {
  friend bool operator==(const Recap&, const Recap&) = default;

  Move move = Move::kNone;
  uint8_t order = 0;     // Among those that used a move, from 1.
  int8_t hp_change = 0;  // In percent, since the turn began or it came in.
  bool came_in = false;
  bool missed = false;
  bool took_critical = false;
  uint8_t reserved = 0;
};
using Recaps = std::array<Recap, kSeats>;

// What both players have been told, as plain bytes. It learns from public
// events alone: a Witness makes those from the engine's, and a Follower from a
// log's lines.
class Knowledge {
 public:
  Knowledge() = default;
  explicit Knowledge(Sheets sheets) : sheets_(sheets) {}
  // Glance under the rules of Gen 9.
  Knowledge(const State& state, bool previewed, Sheets sheets);

  // The public events. A Pokémon that is out goes by its seat, and any other
  // by the member that is `named`.
  void Preview(MonId named, const Appearance& listed);
  void ShowSheet(MonId named, Ability ability, Item item,
                 const std::array<Move, kMaxMoves>& moves, Type tera_type,
                 Nature nature = Nature::kNone);
  void Enter(int seat, MonId named, const Appearance& shown);
  // What was put down to its model since it came in is its own.
  void Unmask(int seat, MonId named, const Appearance& listed);
  void SwapSeats(int side) {
    std::swap(stints_[2 * side], stints_[2 * side + 1]);
    std::swap(this_turn_[2 * side], this_turn_[2 * side + 1]);
  }
  void ShowHealth(int seat, int hp_percent, Status status) {
    Recap& recap = this_turn_[seat];
    recap.hp_change = static_cast<int8_t>(recap.hp_change + hp_percent -
                                          Since(seat).hp_percent);
    Note(seat, [&](Sighting& seen) {
      if (seen.status != status) seen.turns_asleep = 0;
      seen.hp_percent = hp_percent;
      seen.status = status;
    });
  }
  void Faint(int seat);
  void Revive(MonId named, int hp_percent);
  void CureOnBench(MonId named);
  void StayAsleep(int seat);
  // Its turn's move, as the log names it.
  void UseMove(int seat, Move move) {
    stints_[seat].last_move = this_turn_[seat].move = move;
    if (this_turn_[seat].order == 0) this_turn_[seat].order = ++movers_;
  }
  void Miss(int seat) { this_turn_[seat].missed = true; }
  void TakeCritical(int seat) { this_turn_[seat].took_critical = true; }
  void BeginTurn() {
    last_turn_ = std::exchange(this_turn_, {});
    movers_ = 0;
  }
  // One of its own: neither called nor copied.
  void ShowMove(int seat, Move move);
  void ShowAbility(int seat, Ability present);
  // Until it leaves. kNone if the new one is not named.
  void ReplaceAbility(int seat, Ability present);
  void ShowItem(int seat, Item held_now);
  void UseItem(int seat, Item used);
  void ChangeForme(int seat, const Dex& dex, Species lasting);
  void Terastallize(int seat, Type type);

  // Facts from elsewhere, such as a person's hand, in place of a side's roster.
  // `members` says who each is, or kNone for one that was not brought.
  void Write(int side, const Roster& roster,
             const std::array<MonId, kMaxTeamSize>& members);

  Sheets sheets() const { return sheets_; }
  const Roster& roster(int side) const { return rosters_[side]; }
  // By place in the roster; kNone unless a team sheet gave it.
  const std::array<Nature, kMaxTeamSize>& natures(int side) const {
    return natures_[side];
  }
  // A member's own place in its side's roster; -1 if it has none.
  int PlaceOf(MonId named) const { return places_[Index(named)] - 1; }
  // Whom the Pokémon in a seat is taken for; -1 before any has come in.
  int PlaceAt(int seat) const { return stints_[seat].place - 1; }
  const Sighting& At(int seat) const {
    return rosters_[seat >> 1][PlaceAt(seat)];
  }
  // What has shown of it since it came in.
  const Sighting& Since(int seat) const { return stints_[seat].since; }
  Move LastMoveAt(int seat) const { return stints_[seat].last_move; }
  Ability AbilityAt(int seat) const { return stints_[seat].ability; }

  const Recaps& last_turn() const { return last_turn_; }
  const Recaps& this_turn() const { return this_turn_; }

  // What follows is for hiding a true state, and shows in no roster.

  // Who really has just come in.
  void Identify(int seat, MonId id) {
    stints_[seat].id = id;
    shown_as_[Index(id)] = stints_[seat].place;
  }
  // The place in its side's roster of whom it was last taken for; -1 if none.
  int ShownAs(MonId id) const { return shown_as_[Index(id)] - 1; }
  // Of an active Pokémon, if it is known.
  Ability PresentAbility(MonId id) const {
    const int first = kMaxSlots * SideOf(id);
    const Stint& stint = stints_[first + (stints_[first].id != id)];
    return stint.id == id ? stint.ability : Ability::kNone;
  }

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
  bool MayHideTurns() const { return hides_turns_; }
  // `condition` has begun, for `court` if it is a side's. Only `owner` knows of
  // its `extra` turns.
  void Prolong(Effect condition, int court, int owner, int extra);
  void SwapCourts() { std::swap(courts_[0], courts_[1]); }

  // After a choice was refused for a hidden reason, its player is told what
  // it really may do, until the battle moves on.
  void ShowLimits(int side) { limits_shown_[side] = true; }
  void HideLimits() { limits_shown_ = {}; }
  bool limits_shown(int side) const { return limits_shown_[side]; }

 private:
  // A Pokémon's time in a seat.
  struct Stint {
    Sighting before;  // Of whom it is taken for, as it came in.
    Sighting since;   // All that has shown since.
    Ability ability = Ability::kNone;
    Move last_move = Move::kNone;
    uint8_t place = 0;  // In the roster, from 1.
    bool ability_replaced = false;
    MonId id = MonId::kNone;
    uint8_t reserved = 0;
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
  Sighting& Enrol(MonId named, const Appearance& listed);
  // Whatever happens before it has come in shows as it does so.
  template <typename Change>
  void Note(int seat, Change change) {
    if (stints_[seat].place == 0) return;
    change(rosters_[seat >> 1][PlaceAt(seat)]);
    change(stints_[seat].since);
  }

  std::array<Roster, 2> rosters_;
  std::array<std::array<Nature, kMaxTeamSize>, 2> natures_ = {};
  std::array<Stint, kSeats> stints_;
  std::array<uint8_t, 2 * kMaxTeamSize> places_ = {},
                                        shown_as_ = {};  // From 1.
  std::array<EnumArray<SideCondition, Extension>, 2> courts_;
  Extension weather_, terrain_;
  std::array<uint8_t, 2> enrolled_ = {};
  std::array<bool, 2> limits_shown_ = {};
  Recaps this_turn_, last_turn_;
  uint8_t movers_ = 0;
  [[maybe_unused]] uint8_t reserved_ = 0;
  bool hides_turns_ = false;
  Sheets sheets_ = Sheets::kClosed;
};

// What shows in `state` alone, with the species of a team preview if
// `previewed`. In mid-battle, a reserve counts as seen if it has a scar.
Knowledge Glance(const Rules& rules, const State& state, bool previewed,
                 Sheets sheets);

// For a state that was edited, or reached without a Witness: what shows in it,
// and all that was `known` and is still true.
Knowledge CarryOver(const Rules& rules, const Knowledge& known,
                    const State& state, bool previewed);

// The sink for one step of a battle. It turns the engine's events into public
// ones, and passes each on to `next`.
class Witness final : public EventSink {
 public:
  Witness(const Rules& rules, Knowledge& knowledge, EventSink* next = nullptr)
      : rules_(rules), known_(knowledge), next_(next) {}

  // The asides that can tell it anything.
  static constexpr EnumSet<AsideKind, uint32_t> kAsides = {
      AsideKind::kActs, AsideKind::kRefused, AsideKind::kStageKept,
      AsideKind::kArrived};

  void OnEvent(const Event& event, const State& state) override;
  void OnAside(const Aside& aside, const State& state) override;

 private:
  void Announce(const Battler& mon, Effect held);
  void NoteCause(const Event& event, const State& state);
  void NoteEntry(const State& state, const Battler& mon, bool item_too);
  void NoteImmunity(const Event& event, const State& state);
  void NoteAbility(const Event& event, const State& state, const Battler& mon);
  void NoteItem(const Event& event, const State& state, const Battler& mon);
  void NoteMove(const Event& event, const Battler& user);
  void NoteStart(const Event& event, const State& state);
  void NoteChange(const Event& event, const State& state, const Battler& mon);
  void NoteHealth(const Event& event, const State& state);

  const Rules& rules_;
  Knowledge& known_;
  EventSink* next_;
  uint8_t arriving_ = 0;         // A bit for each seat.
  MonId robbed_ = MonId::kNone;  // Whose item has just been taken unseen.
  Effect reshaped_by_;           // The cause of the latest new shape.
  // Of the move in flight.
  MonId user_ = MonId::kNone, target_ = MonId::kNone;
};

// StartBattle, which also sets `knowledge`.
absl::StatusOr<State> StartWatchedBattle(const Rules& rules,
                                         const Format& format, const Team& p1,
                                         const Team& p2, Sheets sheets,
                                         Dice& dice, Knowledge& knowledge,
                                         EventSink* sink = nullptr);

}  // namespace pokeround

#endif  // POKEROUND_SIM_AGENTS_KNOWLEDGE_H_
