// One candidate set in a Pokémon's place, and how likely the engine then finds
// what the log says.

#ifndef POKEROUND_SIM_FOLLOW_HYPOTHESIS_H_
#define POKEROUND_SIM_FOLLOW_HYPOTHESIS_H_

#include <array>
#include <cstdint>
#include <optional>

#include "mechanics/state/small_list.h"
#include "sim/follow/public_event.h"
#include "sim/follow/rehearsal.h"
#include "sim/follow/tracker.h"

namespace pokeround::follow::internal {

class Hypothesis {
 public:
  // `premises` has the candidate at the place of `id`.
  Hypothesis(const Rules& rules, const Format& format, const Premises& premises,
             MonId id)
      : tracker_(rules, format, premises), id_(id) {}

  // The event's likelihood, up to a factor that all candidates share. If that
  // would be 0, `misfit` says why, and the result is 1.
  double Observe(const PublicEvent& event, const History& history,
                 Misfit& misfit);

  // For stats that the log has had a say in: whether it needs more, or less.
  struct Bounds {
    EnumSet<Stat, uint8_t> tested, too_low, too_high;
  };
  const Bounds& bounds() const { return bounds_; }
  // For a candidate that only probes bounds, whose exact HP means nothing.
  void KeepHpWide() { narrows_ = false; }

 private:
  // Which lines are being read.
  enum class Scene : uint8_t { kOther, kArriving, kArrived, kMove, kPause };
  // One who has acted this turn, and the Speeds that then counted.
  struct Actor {
    int rank;  // Its kind of action, and its priority.
    int seat;
    bool is_self;
    Effect action;
    std::array<int, kSeats> speeds;
  };
  // One whose effect has had its place among equals, by the Speeds of `start_`.
  struct Ranked {
    Effect group;
    int seat;
  };
  struct HitFit {
    double likelihood = 0;
    HpRange left;          // What the target can have afterwards.
    bool known = false;    // The engine can tell.
    bool reaches = false;  // Some roll takes at least what the log says...
    bool spares = false;   // ...and some at most that.
  };
  // What a rehearsal shows of the candidate.
  struct Signs {
    bool item = false, ability = false;
    int hurts = 0;  // Bits by HurtBit.
  };

  const State& state() const { return tracker_.state(); }
  // Null unless the candidate is on the field, and surely is who it seems.
  const Battler* Self() const;
  bool IsGiven(const Battler& mon) const;
  void Reject(Misfit::Kind kind, Effect effect);
  void Bound(Stat stat, bool too_low, bool too_high);
  void Before(const PublicEvent& event);
  void After(const PublicEvent& event);

  // hypothesis_damage.cc
  void WeighHit(const PublicEvent& event);
  void FitHit(const State& start, int user, int target, const Health& after,
              HitFit& fit) const;

  // hypothesis_order.cc
  std::array<int, kSeats> Speeds(const State& state) const;
  int RankOf(const Battler& mon, Move move) const;
  std::optional<int> RankOf(const PublicEvent& event, const Battler& mon) const;
  void WeighLead(int lead, bool self_first, Effect other);
  void WeighOrder(const PublicEvent& event);
  void WeighWaiting(const Actor& self);
  void WeighEffectOrder(const PublicEvent& event);

  // hypothesis_stages.cc
  void WeighStages(const PublicEvent& event);

  // hypothesis_silence.cc
  Signs Rehearse(State state, const Action& action, bool strong) const;
  void Expect(const Signs& first, const Signs& second);
  void EndScene(const PublicEvent& next);
  void NoteHurt(const PublicEvent& event);
  void SettleDebts();

  Tracker tracker_;
  MonId id_;
  State start_;  // Of the scene.
  Scene scene_ = Scene::kOther;
  HpRange hp_;      // Narrower than its last line, if that was a hit's.
  Health benched_;  // What it should come back with, if that is known.

  bool endures_ = false, beast_boosts_ = false, own_stages_weighed_ = false;
  bool narrows_ = true;
  Verb last_verb_ = Verb::kPause;
  Bounds bounds_;
  SmallList<Ranked, 3 * kSeats> ranked_;  // In this scene.
  int arrivals_ = 0;  // A bit for each seat that has come in with others.
  int hurts_ = 0;     // In this scene.
  // These should show before the next turn.
  Item owed_item_ = Item::kNone;
  Ability owed_ability_ = Ability::kNone;
  std::array<int, kSeats> speeds_ = {};  // At the start of the turn.
  SmallList<Actor, 3 * kSeats> actors_;
  bool in_order_ = false;  // Nothing has upset this turn's order.
  double likelihood_ = 1;
  Misfit misfit_, deferred_;
};

}  // namespace pokeround::follow::internal

#endif  // POKEROUND_SIM_FOLLOW_HYPOTHESIS_H_
