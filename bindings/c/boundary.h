// What the functions of pokeround.h share: the handles, and the way out to C.

#ifndef POKEROUND_BINDINGS_C_BOUNDARY_H_
#define POKEROUND_BINDINGS_C_BOUNDARY_H_

#include <bit>
#include <cstddef>
#include <exception>
#include <functional>
#include <initializer_list>
#include <memory>
#include <new>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bindings/c/pokeround.h"
#include "mechanics/formats/format.h"
#include "mechanics/rules/rules.h"
#include "mechanics/teams/named_team.h"
#include "sim/dice.h"
#include "sim/follow/beliefs.h"
#include "sim/model/transcript.h"
#include "sim/outcomes/outcomes.h"
#include "sim/play/battle.h"

struct pokeround_format {
  pokeround::Format format;
  const pokeround::Rules* rules;
};

struct pokeround_team {
  pokeround::NamedTeam named;
  std::string warnings;
};

struct pokeround_log {
  pokeround::Transcript transcript;
};

struct pokeround_battle {
  pokeround::Battle battle;
  pokeround::Dice dice;  // One stream, for steps and random choices alike.
};

struct pokeround_view {
  pokeround::PlayerView seen;
};

struct pokeround_priors {
  std::shared_ptr<pokeround::follow::Priors> shared;
};

struct pokeround_follower {
  pokeround::follow::Follower follower;
  std::shared_ptr<const pokeround::follow::Priors> priors;  // May be null.
  pokeround::follow::Beliefs beliefs{priors};
  std::vector<std::string> warnings;  // Besides the follower's own.
};

namespace pokeround::c {

// Neither allocates. They return the code.
pokeround_code Report(pokeround_code code, std::string_view message,
                      pokeround_error* error) noexcept;
pokeround_code Report(const absl::Status& status,
                      pokeround_error* error) noexcept;

struct Needed {
  const char* name;
  bool given;
};
#define POKEROUND_NEEDED(pointer) \
  ::pokeround::c::Needed { #pointer, (pointer) != nullptr }

absl::Status RefuseNull(const char* name);

// Runs `body`, which returns an absl::Status, if no needed pointer is null.
template <typename Body>
pokeround_code Guard(std::initializer_list<Needed> pointers,
                     pokeround_error* error, Body body) noexcept {
  try {
    for (const Needed& pointer : pointers) {
      if (!pointer.given) return Report(RefuseNull(pointer.name), error);
    }
    const absl::Status status = body();
    return status.ok() ? POKEROUND_OK : Report(status, error);
  } catch (const std::bad_alloc&) {
    return Report(POKEROUND_OUT_OF_MEMORY, "out of memory", error);
  } catch (const std::exception& exception) {
    return Report(POKEROUND_INTERNAL, exception.what(), error);
  } catch (...) {
    return Report(POKEROUND_INTERNAL, "an unknown exception", error);
  }
}

// Protobuf is set up on the first call. False if memory ran out in that.
bool MessagesAreReady() noexcept;

// For a body that may touch a message.
template <typename Body>
pokeround_code GuardMessages(std::initializer_list<Needed> pointers,
                             pokeround_error* error, Body body) noexcept {
  if (MessagesAreReady()) return Guard(pointers, error, body);
  return Report(POKEROUND_OUT_OF_MEMORY,
                "memory ran out while the library set itself up", error);
}

// Throws std::bad_alloc unless `bytes` and a megabyte more are free. Protobuf's
// messages and Abseil's hash tables do not survive one that comes in their
// midst.
void RequireRoom(size_t bytes);

absl::Status CheckRange(std::string_view name, int value, int least, int most);

// The engine compares a choice with its options, so any bytes are safe.
inline Choice ChoiceIn(const pokeround_choice* choice) {
  return choice == nullptr ? Choice() : std::bit_cast<Choice>(*choice);
}

// Empty for a null `progress`.
std::function<bool(double)> ProgressIn(pokeround_progress* progress,
                                       void* context);
// It checks that there is room for the budget of memory.
absl::StatusOr<OutcomeOptions> OutcomeBudget(double max_seconds);

// No bytes may be given as a null pointer.
absl::StatusOr<std::string_view> BytesIn(const void* data, size_t size);
// A name or a choice, which ends in a zero.
absl::StatusOr<std::string_view> WordsIn(std::string_view name,
                                         const char* text);
pokeround_bytes BytesOut(std::string_view bytes);
pokeround_bytes LinesOut(const std::vector<std::string>& lines,
                         std::string_view end = "\n");

}  // namespace pokeround::c

#endif  // POKEROUND_BINDINGS_C_BOUNDARY_H_
