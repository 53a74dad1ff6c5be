// The working state to and from its message, without loss. See docs/states.md.

#ifndef POKEROUND_SIM_MODEL_STATE_PROTO_H_
#define POKEROUND_SIM_MODEL_STATE_PROTO_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "mechanics/formats/format.h"
#include "mechanics/rules/rules.h"
#include "mechanics/state/state.h"

namespace pokeround {

// Declared here, so that code which only loads and saves states need not
// compile protobuf's headers. The others include proto/state.pb.h.
namespace v1 {
class BattleState;
class RuleChanges;
}  // namespace v1

// A state and the format that it is played in.
struct Scenario {
  const Rules& rules() const { return StandardRules(format.rules); }

  Format format;
  State state;
};

enum class Detail : uint8_t {
  kFull,   // An absent field is zero, false or empty.
  kBrief,  // Leaves out all that reading fills in, such as unchanged stats.
};

// `scenario` must pass CheckInvariants, as all that the engine reaches does.
v1::BattleState StateToProto(const Scenario& scenario,
                             Detail detail = Detail::kFull);

// Fills in what a partial state leaves out. An error begins with a field's
// path.
absl::StatusOr<Scenario> StateFromProto(const v1::BattleState& message);

// The same under other `rules`, such as those of a plugin, for the same game as
// the message's format.
absl::StatusOr<Scenario> StateFromProto(const v1::BattleState& message,
                                        const Rules& rules);

// The same in `format`, whichever the message names.
absl::StatusOr<Scenario> StateFromProto(const v1::BattleState& message,
                                        const Rules& rules,
                                        const Format& format);

// The format of that name with `changes` made. An error begins with "format" or
// "rules".
absl::StatusOr<Format> FormatFromProto(std::string_view name,
                                       const v1::RuleChanges& changes);

// The same for a whole state, which may be older than the newest regulation.
absl::StatusOr<Format> FormatOfState(const v1::BattleState& message);

// A state file in binary, text or JSON: see util/message_file.h.
absl::StatusOr<Scenario> ReadStateFile(const std::string& path);
absl::Status WriteStateFile(const std::string& path, const Scenario& scenario,
                            Detail detail = Detail::kFull);

}  // namespace pokeround

#endif  // POKEROUND_SIM_MODEL_STATE_PROTO_H_
