// The parts of CheckInvariants, and the way in which they report.

#ifndef POKEROUND_SIM_MODEL_INSPECTION_H_
#define POKEROUND_SIM_MODEL_INSPECTION_H_

#include <cstring>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "mechanics/rules/effect.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"

namespace pokeround::internal {

// Stands at one message of a state and keeps the first fault, with its path.
// It builds no text while all is well, and must not outlive its parent.
class Inspector {
 public:
  Inspector(const Rules& rules, const State& state, absl::Status& fault)
      : rules_(rules), state_(state), fault_(fault) {}

  const Rules& rules() const { return rules_; }
  const Dex& dex() const { return rules_.dex(); }
  const State& state() const { return state_; }
  bool ok() const { return fault_.ok(); }

  // A message inside this one: single, by index, or a condition by name.
  Inspector In(std::string_view field, int index = -1) const;
  Inspector In(std::string_view field, Effect condition) const;
  // The entry of `active` or `bench`, for an inspector that stands at a side.
  Inspector InParty(int position) const;

  // An empty `field` is the message itself.
  void Need(bool holds, std::string_view field, std::string_view why) const {
    if (!holds) Fail(field, why);
  }
  void Range(std::string_view field, int value, int min, int max) const {
    if (value < min || value > max) FailRange(field, value, min, max);
  }
  // It is absent, or else the game has it and the rules implement it.
  void Playable(std::string_view field, Effect effect) const;
  // It is present too.
  void Present(std::string_view field, Effect effect) const;
  // It is nobody, or a member of a party.
  void Member(std::string_view field, MonId id) const;
  // It is somebody too.
  void Somebody(std::string_view field, MonId id) const;
  void Seat(std::string_view field, int seat) const;
  // Equal positions must have equal bytes, so what is not in use is blank.
  template <typename T>
  void Blank(std::string_view field, const T& value,
             const T& blank = T()) const {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it has no padding.
    Need(std::memcmp(&value, &blank, sizeof(T)) == 0, field,
         "holds a value for something that is not there");
  }

 private:
  void Fail(std::string_view field, std::string_view why) const;
  void FailRange(std::string_view field, int value, int min, int max) const;
  std::string Path() const;

  const Rules& rules_;
  const State& state_;
  absl::Status& fault_;
  const Inspector* parent_ = nullptr;
  std::string_view field_;
  int index_ = -1;
  Effect condition_;
};

// These need parties whose sizes and ids are sound.
void InspectBenched(const Inspector& at, const Pokemon& pokemon);
void InspectActive(const Inspector& at, const Battler& battler);
void InspectVolatiles(const Inspector& pokemon, const Battler& battler);
void InspectSideConditions(const Inspector& at, const Side& side);
void InspectField(const Inspector& at, const Field& field);

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_MODEL_INSPECTION_H_
