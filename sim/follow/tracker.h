// Keeps a position up to date from public events alone.

#ifndef POKEROUND_SIM_FOLLOW_TRACKER_H_
#define POKEROUND_SIM_FOLLOW_TRACKER_H_

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "mechanics/formats/format.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/small_list.h"
#include "mechanics/state/state.h"
#include "sim/agents/knowledge.h"
#include "sim/agents/player_view.h"
#include "sim/follow/misfit.h"
#include "sim/follow/public_event.h"
#include "sim/public_formes.h"
#include "sim/public_hp.h"

namespace pokeround {
class Turn;
}  // namespace pokeround

namespace pokeround::follow::internal {

using pokeround::internal::AsListed;
using pokeround::internal::HpRange;

enum class Certainty : uint8_t {
  kUnknown,   // The log fills in what it shows.
  kSupposed,  // A candidate, which the log may contradict.
  kGiven,     // From a request, or from the caller.
};

// A set that is known or supposed from the start. All that follows from it
// unseen, such as a Choice lock, is then followed too.
struct Premise {
  PokemonSet set;
  Name name = 0;
  Certainty certainty = Certainty::kUnknown;
};
using Premises = std::array<std::array<Premise, kMaxTeamSize>, 2>;

// What is known of one Pokémon, beyond its place in the State.
struct Record {
  bool exists() const { return shown.species != Species::kNone; }

  PokemonSet shown;  // Of the set that it was brought with; kNone is unknown.
  Species forme = Species::kNone;  // The lasting one that it was last seen in.
                                   // If its training was worked out from a
                                   // request: the forme that it had then.
  // In another its stats may be a little off.
  Species fitted_to = Species::kNone;
  Health health;        // As of its last line.
  uint16_t max_hp = 0;  // As it was brought, if a line has given that.
  Misfit misfit;
  Certainty certainty = Certainty::kUnknown;
  Name name = 0;
  uint8_t place = 0;  // In its foes' roster, from 1.
  uint8_t attempts_asleep = 0;
  uint8_t hp_percent = 100;
  bool entered = false;           // It has been on the field.
  bool requested = false;         // A request in the battle has listed it.
  bool veiled = false;            // Its forme has not shown.
  bool exact = false;             // `health` is no share.
  Nature nature = Nature::kNone;  // If its sheet has one.
  bool on_sheet = false;          // Then `shown` has all but its training.
  bool item_shown = false;        // Then `shown.item` is known, even as kNone.
  bool item_told = false;         // So is what it holds now.
  bool item_settled = false;      // Later items are not the one it brought.
  bool new_ability = false;       // A lasting forme has given it another.
  bool rested = false;            // So its sleep has a known length.
};

// The forme that a team brings.
inline Species AsBrought(const Dex& dex, Species species) {
  const Species from = dex[species].battle_only_from;
  return from != Species::kNone ? from : species;
}

inline Appearance AppearanceOf(const Details& details) {
  return {.species = details.species,
          .level = details.level,
          .gender = details.gender,
          .tera = details.tera};
}

// Why an event does not fit.
struct Objection {
  // A limit of ours, and no fault of the log.
  static constexpr char kSeventhPokemon[] = "its side has six other Pokémon";

  explicit operator bool() const { return fault != nullptr; }

  const char* fault = nullptr;
  // If not -1: it would fit, had `truly` come in there under an Illusion.
  int seat = -1;
  Unmasked truly;
};

// Plain bytes, so a copy is a checkpoint. After an objection it is of no use.
class Tracker {
 public:
  // The move whose lines are being read.
  struct Use {
    MonId user = MonId::kNone;
    Move move = Move::kNone;
    Move base = Move::kNone;  // Of a Z-Move or a Max Move, if it is known.
    int8_t target = -1;       // A seat.
    uint8_t hit_seats = 0;
    bool chosen = false;  // Not called, copied or reflected.
    bool spread = false, z_power = false, delayed = false, charging = false;
    bool base_guessed = false;
    bool danced = false;
    uint8_t critical_seats = 0;
    bool absorbed = false;  // By Disguise or Ice Face.
    bool fatigued = false;  // A rampage has ended.
    bool stays = false;     // Its target leaves in its place.
    bool had_effect = false, failed = false, blocked = false;
  };

  // What is known of the Pokémon in a seat, until it leaves.
  struct Stint {
    Name name = 0;  // That lines call it by.
    bool ability_replaced = false;
    bool unmasked = false;
    bool hit = false;
    bool regenerated = false;
    bool fresh_toxic = false;      // It came after this turn's poison damage.
    bool boosted_by_item = false;  // Its Protosynthesis or Quark Drive.
    bool chews = false;            // The next berry is Cud Chew's.
    bool substitute_hit = false;
    bool foreign_stats = false;  // They follow from another's set too.
    Option chosen;               // For this turn, if its player has said so.
    uint8_t attempts_confused = 0;
    uint8_t bindings = 0;       // Gen 1: its hits with a binding move.
    int carried_until = -1;     // The last turn of a Sky Drop on it.
    Item traded = Item::kNone;  // What it held as the latest Trick began.
  };

  // `rules` must outlive it.
  Tracker(const Rules& rules, const Format& format, const Premises& premises);

  Objection Apply(const PublicEvent& event, const History& history);

  const Rules& rules() const { return *rules_; }
  // Each side has six places here, whoever was brought, and the queue has a
  // blank move for each Pokémon that has yet to act.
  const State& state() const { return state_; }
  const Record& record(MonId id) const {
    return records_[SideOf(id)][MemberOf(id)];
  }
  const Pokemon& member(MonId id) const {
    const Side& side = state_.sides[SideOf(id)];
    return side.at(side.PositionOf(id));
  }
  const Stint& stint(int seat) const { return stints_[seat]; }
  // Those previewed or seen whose sets are not given, in that order.
  SmallList<MonId, kMaxTeamSize> Strangers(int side) const;
  int team_size(int side) const { return sizes_[side]; }
  bool previewed() const { return previewed_; }
  const Use& use() const { return use_; }
  // What the lines say, taken at their word.
  const Knowledge& knowledge() const { return told_; }
  // All the HP that its last line allows.
  HpRange HpOf(const Pokemon& mon) const {
    return record(mon.id).exact ? HpRange{mon.hp, mon.hp}
                                : HpOf(mon, record(mon.id).health);
  }
  HpRange HpOf(const Pokemon& mon, const Health& health) const;
  // Whether one that has not been hit since it came in could be another.
  bool MayBeIllusion(const Battler& mon) const {
    return !stints_[mon.seat].hit && !stints_[mon.seat].unmasked &&
           IllusionHolder(mon.side(), mon.id) != MonId::kNone;
  }
  // Whether a namesake or an Illusion of its side could be taken for it.
  bool HasDouble(MonId id) const;
  bool z_power() const { return z_power_; }
  Misfit TakeMisfit(MonId id) {
    return std::exchange(records_[SideOf(id)][MemberOf(id)].misfit, {});
  }
  // The sets of a request's side, as they were brought.
  std::array<Premise, kMaxTeamSize> PremisesFrom(const Request& request) const;
  // Which member each of a request's is; kNone where there is no room.
  std::array<MonId, kMaxTeamSize> MembersOf(const Request& request) const;

  // tracker_position.cc
  // Ends the move in flight, and works out who has to be replaced. False if the
  // battle waits for no decision here.
  bool Pause();
  // After Pause: the state with only those who were brought, in their order.
  // `brought` has a bit for each member to take where the log leaves that open.
  State Trimmed(std::array<int, 2> brought) const;
  // After Pause. None while the leads are coming in.
  std::optional<PlayerView> ViewFor(const History& history, int side,
                                    std::array<int, 2> brought = {}) const;
  // Sets what each Pokémon may choose, by the rules and by the requests that
  // still stand.
  void WorkOutLimits(const History& history, State& trimmed) const;

 private:
  const Dex& dex() const { return rules_->dex(); }
  int generation() const { return rules_->generation(); }
  Record& record(const Pokemon& mon) {
    return records_[mon.side()][MemberOf(mon.id)];
  }
  Pokemon& member(MonId id) {
    Side& side = state_.sides[SideOf(id)];
    return side.at(side.PositionOf(id));
  }
  Stint& stint(const Battler& mon) { return stints_[mon.seat]; }
  Slot& slot(const Battler& mon) {
    return state_.sides[mon.side()].slot[mon.position()];
  }
  Species Family(Species species) const { return dex()[species].base_species; }

  bool InGame(Effect effect) const {
    return effect.as<int>() == 0 || Exists(dex(), effect);
  }

  // tracker.cc
  Objection Dispatch(const PublicEvent& event, const History& history);
  Objection OnActive(const PublicEvent& event, Battler& mon);
  Battler* Seated(MonId id);
  Battler* Seated(const Ident& ident);
  Pokemon* Find(const Ident& ident);
  void Doubt(const Pokemon& mon, Misfit::Kind kind, Effect effect = {});
  // Lets the engine's handlers work on a copy of the state.
  void Rehearse(absl::FunctionRef<void(Turn&)> act) const;
  bool Works(const Battler& mon, Effect held) const;
  Objection BeginTurn(int turn);
  void EndTurn();
  void TickVolatiles(Battler& mon);
  void Outlast(uint8_t& turns, Effect effect, MonId source);

  // tracker_party.cc
  void Give(MonId id, const Premise& premise);
  void Introduce(MonId id, const Details& details);
  void Enrol(MonId id);
  MonId FreePlace(int side) const;
  MonId BestMatch(int side, Name name, const Details& details,
                  const Health* health, int taken = 0) const;
  MonId IllusionHolder(int side, MonId but) const;
  Objection Unmask(int seat, MonId holder) const;
  Objection Preview(const PublicEvent& event);
  Objection Identify(const PublicEvent& event, MonId& id, MonId& model);
  Objection Switch(const PublicEvent& event);
  void Withdraw(Battler& mon);
  void Enter(Battler& mon, const PublicEvent& event);
  Objection Replace(const PublicEvent& event, Battler& mon);
  void SwapSeats(int side);
  void Faint(Battler& mon);
  void MakeJunior(Battler& mon);

  // tracker_body.cc
  void SetHealth(Pokemon& mon, const Health& health);
  void TellHealth(const Battler& mon);
  void SetStatus(Pokemon& mon, Status status);
  Objection ChangeHealth(const PublicEvent& event, Pokemon& mon);
  void TakeForme(Battler& mon, Species forme);
  void Transform(Battler& mon, const Battler& model);
  void Terastallize(Battler& mon, Type type);
  void ChangeTypes(const PublicEvent& event, Battler& mon);
  void ChangeStages(const PublicEvent& event, Battler& mon);

  // tracker_moves.cc
  Objection UseMove(const PublicEvent& event, Battler& user);
  Objection LearnMove(Battler& mon, Move move);
  void GuessBase(const Battler& user);
  void WeighBase(const Battler& target, const Health& after);
  int ChosenTarget(const Battler& user) const;
  void SpendPp(Battler& mon, Move move, int amount);
  int PressureOn(const Battler& user) const;
  void HoldToMove(Battler& user, Move move);
  void TakeTurn(Battler& mon);
  Objection Cant(const PublicEvent& event, Battler& mon);
  void Charge(const PublicEvent& event, Battler& user);
  void NoteHit(Battler& mon, int damage);
  void FinishMove();
  void LeaveSilentEffects(Battler& user, const Use& use);

  // tracker_conditions.cc
  void AddVolatile(Battler& mon, Volatile id, const Battler* source = nullptr);
  void ComeDown(Battler& mon);
  void StopCharging(Battler& mon);
  void Mimic(Battler& mon, Move move);
  void StartCondition(const PublicEvent& event, Battler& mon);
  void StartVolatile(const PublicEvent& event, Battler& mon);
  void EndCondition(const PublicEvent& event, Battler& mon);
  void TellDuration(Effect condition, int court, const Battler& source,
                    int turns);
  void ChangeField(const PublicEvent& event);
  void ChangeSide(const PublicEvent& event);
  Battler& SourceOf(const PublicEvent& event);
  void Activate(const PublicEvent& event, Battler& mon);

  // tracker_holdings.cc
  void NoteCause(const PublicEvent& event);
  void Reveal(Battler& mon, Effect held);
  void RevealAbility(Battler& mon, Ability ability);
  void NoteBrought(const Battler& mon, Item item, Item supposed);
  void RevealItem(Battler& mon, Item item);
  void TakeAbility(Battler& mon, Ability ability);
  void SetAbility(Battler& mon, Ability ability, bool shown = true);
  void SetItem(Battler& mon, Item item);
  void TellItem(Battler& mon, Item item);
  void AbilityLine(const PublicEvent& event, Battler& mon);
  void ItemLine(const PublicEvent& event, Battler& mon);
  void EndItemLine(const PublicEvent& event, Battler& mon);
  void SwapAbilities(const PublicEvent& event, Battler& mon);
  void ActivateAbility(const PublicEvent& event, Battler& mon);

  // tracker_older.cc
  bool ChangeOwnSurroundings(Effect condition, Battler& mon, bool starts);
  void LeaveOlderSeat(Battler& mon);
  void CutTurnShort();
  void NoteGameBoyMove(Battler& user, bool chosen);
  void NoteOlderDamage(const PublicEvent& event, Battler& mon, int damage);
  void RecalculateInGen1(Battler& mon, Stat stat, int change);
  void EndGameBoyStatus(Battler& mon);
  void HazeInGen1();
  int FutureDamage(const Battler& user, int seat, Move id) const;
  void LeaveGen1Effects(Battler& user, const Use& use);

  // tracker_requests.cc
  bool InGame(const Request::Member& told) const;
  Objection ShowSheet(int side, const Team& team);
  Objection Synchronize(const Request& request);
  void Synchronize(const Request::Member& told, Pokemon& mon);
  void SynchronizeActive(const Request& request, Battler& mon);

  const Rules* rules_;
  Format format_;
  State state_;
  Knowledge told_;
  std::array<std::array<Record, kMaxTeamSize>, 2> records_;
  std::array<Stint, kSeats> stints_;
  Use use_;
  // Who began what an item can prolong.
  MonId weather_source_ = MonId::kNone, terrain_source_ = MonId::kNone;
  std::array<EnumArray<SideCondition, MonId>, 2> side_sources_;
  std::array<int, 2> sizes_ = {}, enrolled_ = {};
  std::array<int, 2> requests_ = {-1, -1};  // Those that still stand.
  bool previewed_ = false;
  bool turn_begins_ = false;  // Nothing has happened since "|turn|".
  bool z_power_ = false;      // For the next move.
};

}  // namespace pokeround::follow::internal

#endif  // POKEROUND_SIM_FOLLOW_TRACKER_H_
