// How the state's values are written in messages: as names, never as the
// numbers of C++ enums, which change with the dex.

#ifndef POKEROUND_SIM_MODEL_SPELLING_H_
#define POKEROUND_SIM_MODEL_SPELLING_H_

#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mechanics/dex/names.h"
#include "mechanics/state/state.h"

namespace pokeround::internal {

// Has `Write(value)` and `Read(text)`.
template <typename T>
struct Spelling;

template <Named T>
struct Spelling<T> {
  static std::string_view Write(T value) {
    if constexpr (std::is_same_v<T, Gender>) return NameOf(value).substr(0, 1);
    if constexpr (std::is_same_v<T, Status>) return IdOf(value);
    return NameOf(value);
  }
  static absl::StatusOr<T> Read(std::string_view text) {
    if (text.empty() && NameOf(T{}).empty()) return T{};
    return Lookup<T>(text);
  }
};

// "p2.3", or "" for nobody.
template <>
struct Spelling<MonId> {
  static std::string Write(MonId id);
  static absl::StatusOr<MonId> Read(std::string_view text);
};

// A seat, which is written "p2a".
struct SeatName {
  friend bool operator==(SeatName, SeatName) = default;
  int seat = -1;
};

template <>
struct Spelling<SeatName> {
  static std::string Write(SeatName name);
  static absl::StatusOr<SeatName> Read(std::string_view text);
};

// The names of the values of the enums in state.proto.
template <typename T>
using EnumNames = std::span<const std::pair<T, std::string_view>>;
EnumNames<Phase> NamesOf(Phase);
EnumNames<Winner> NamesOf(Winner);
EnumNames<Exit> NamesOf(Exit);
EnumNames<Outcome> NamesOf(Outcome);
EnumNames<ActionKind> NamesOf(ActionKind);
EnumNames<Cue> NamesOf(Cue);

template <typename T>
  requires requires(T value) { NamesOf(value); }
struct Spelling<T> {
  static std::string_view Write(T wanted) {
    for (const auto& [value, name] : NamesOf(wanted)) {
      if (value == wanted) return name;
    }
    return NamesOf(wanted).front().second;
  }
  static absl::StatusOr<T> Read(std::string_view text) {
    for (const auto& [value, name] : NamesOf(T{})) {
      if (name == text) return value;
    }
    return absl::InvalidArgumentError("unknown value " + std::string(text));
  }
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_MODEL_SPELLING_H_
