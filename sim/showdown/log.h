// A battle's log in Pokémon Showdown's protocol. docs/protocol.md describes it.

#ifndef POKEROUND_SIM_SHOWDOWN_LOG_H_
#define POKEROUND_SIM_SHOWDOWN_LOG_H_

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mechanics/rules/event.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"
#include "sim/showdown/cast.h"
#include "sim/showdown/lines.h"
#include "sim/showdown/phrases.h"
#include "sim/showdown/setup.h"

namespace pokeround::showdown {

namespace internal {

// The log's first three lines, which a stream sends before the battle exists.
std::string GameTypeLine(const Format& format);
std::string PlayerLine(int side, const Player& player);

}  // namespace internal

// For those who call Advance themselves; Match does it for the others.
class Log final : public EventSink {
 public:
  // Writes the opening lines. `state` is NewBattle's, and `rules` must outlive
  // the log.
  Log(const Rules& rules, const Setup& setup, const State& state);

  // To be called before each Advance that has this sink.
  void BeginStep(const State& state);
  void OnEvent(const Event& event, const State& state) override;
  void OnAside(const Aside& aside, const State& state) override;

  // Both teams as open team sheets, which leave out their training.
  void ShowTeams(const Setup& setup);

  void Rename(int side, const Player& player);
  // A line of the caller's own, without its first "|".
  void Add(std::string_view line) { lines_.Add(line); }

  // The number of lines; a split one counts once.
  size_t size() const { return lines_.size(); }
  // From line `first` on, each ending in "\n". Lines are final once their step
  // is over.
  std::string Text(Viewer viewer, size_t first = 0) const {
    return lines_.Text(viewer, first);
  }

 private:
  using Occasion = internal::Occasion;

  // An event or an aside, with the battle at that moment.
  struct Moment {
    const Pokemon& mon() const { return internal::MemberIn(*state, subject); }
    // Only for a subject that is sure to have a seat.
    const Battler& battler() const {
      return *internal::Seated(*state, subject);
    }

    const State* state;
    MonId subject = MonId::kNone, other = MonId::kNone;
    Effect effect = {}, cause = {};
    int value = 0, detail = 0;
    const ActiveMove* move = nullptr;
  };

  // What later lines say of a Pokémon, and the state does not keep.
  struct Memory {
    Ability ability = Ability::kNone;
    int hp = 0, max_hp = 0;        // As of its last line.
    Move last_move = Move::kNone;  // Called moves too.
    Move leaves_by = Move::kNone;
    Move bound_by = Move::kNone;
    Item using_item = Item::kNone;
    Effect reshaped_by;
    bool fainted = false;
    bool reverts = false;
    bool shown_as_hero = false;
  };
  struct SlotMemory {
    MonId wisher = MonId::kNone;
    Move heals_by = Move::kNone;
  };
  // The latest move.
  struct Use {
    MonId user = MonId::kNone, target = MonId::kNone;
    MonId last_target = MonId::kNone;
    Move move = Move::kNone;
    int seats = -1;  // Of its targets, once they are known.
    bool charging = false;
    bool explained = false;  // A line has told why it fails.
    bool spared_one = false;
    bool reached = false;     // It has come to a hit.
    bool lands = false;       // Sky Drop, on its second turn.
    bool knocks_out = false;  // In one hit.
  };
  // An ability or item that has yet to show itself on entry.
  struct Entry {
    int rank, speed;
    MonId mon;
    Effect effect;
  };

  Memory& memory(MonId id) { return memories_[SideOf(id)][MemberOf(id)]; }
  SlotMemory& slot(const Moment& at) { return slots_[at.battler().seat]; }
  std::string Ident(const Moment& at, MonId id) const {
    return cast_.Ident(*at.state, id);
  }
  int generation() const { return rules_->generation(); }
  std::optional<std::string_view> PhraseFor(Occasion occasion,
                                            Effect effect) const {
    return internal::PhraseFor(occasion, effect, generation());
  }

  // log.cc
  void Open(const Setup& setup, const State& state);
  void Say(const Moment& at, std::string_view phrase,
           std::string_view tags = "");
  bool Say(const Moment& at, Occasion occasion, Effect effect);
  void SayHealth(const Moment& at, std::string_view head,
                 std::string_view tags);
  std::string Fill(const Moment& at, std::string_view phrase) const;
  bool JustSaid(const Moment& at) const;
  void Finish(Winner winner);

  // log_pokemon.cc
  void Switch(const Moment& at, std::string_view kind);
  void ListEntries(const Moment& at);
  void ShowEntriesBefore(const Moment& at);
  void ShowEntry(const State& state, MonId id, Effect effect);
  void Faint(const Moment& at);
  void Revert(const Moment& at);
  void Damage(const Moment& at);
  void Heal(const Moment& at);
  void ChangeForme(const Moment& at);
  void ChangeAbility(const Moment& at);
  void ChangeTypes(const Moment& at);
  void UseItem(const Moment& at);
  void LoseItem(const Moment& at);
  void GainItem(const Moment& at);
  void SwapItems(const Moment& at);

  // log_moves.cc
  void UseMove(const Moment& at);
  void Animate(const Moment& at, MonId target);
  void Aim(const Moment& at);
  void AfterTry(const Moment& at);
  void Prepared(const Moment& at);
  void Hit(const Moment& at);
  void Applied(const Moment& at);
  void Spread(const Moment& at);
  bool DartsSpare();
  void Miss(const Moment& at);
  void Immune(const Moment& at);
  void Cant(const Moment& at);
  void Fail(Moment at);
  bool FailInOlderGame(const Moment& at);
  void FailSkyDrop(const Moment& at);
  void Act(Moment at);

  // log_conditions.cc
  void Boost(Moment at);
  void SetBoosts(Moment at);
  void KeepStage(const Moment& at);
  void StageAtLimit(const Moment& at);
  void Unaffected(const Moment& at);
  void Refuse(const Moment& at);
  void Start(const Moment& at);
  void StartStatus(const Moment& at);
  void StartVolatile(Moment at);
  void End(const Moment& at);
  void EndStatus(const Moment& at);
  void EndVolatile(Moment at);
  void EndSlotCondition(Moment at);
  void Tick(Moment at);

  const Rules* rules_;
  internal::Cast cast_;
  internal::Lines lines_;
  std::array<std::array<Memory, kMaxTeamSize>, 2> memories_;
  std::array<SlotMemory, kSeats> slots_;
  std::vector<Entry> entries_;
  Use use_;
  MonId robbed_ = MonId::kNone;   // Whose item has just been taken.
  MonId arrival_ = MonId::kNone;  // Whose entry effect is running.
  MonId said_of_ = MonId::kNone;  // The subject and the cause of the last line.
  Effect said_by_;
  size_t said_at_ = 0;
  bool z_power_ = false;  // For the next move.
  bool started_ = false;
};

}  // namespace pokeround::showdown

#endif  // POKEROUND_SIM_SHOWDOWN_LOG_H_
