#include "bindings/python/messages.h"

#include <optional>

#include "mechanics/teams/team_proto.h"
#include "proto/damage.pb.h"
#include "proto/state.pb.h"
#include "sim/calc/query.h"
#include "util/message_file.h"
#include "util/status_macros.h"

namespace pokeround::python {
namespace {

template <typename Query>
absl::StatusOr<std::string> Answer(std::string_view bytes) {
  Query query;
  POKEROUND_RETURN_IF_ERROR(ParseMessage(bytes, query, Encoding::kBinary));
  POKEROUND_ASSIGN_OR_RETURN(const auto result, calc::Evaluate(query));
  return result.SerializeAsString();
}

}  // namespace

std::string StateBytes(const Scenario& scenario, Detail detail) {
  return StateToProto(scenario, detail).SerializeAsString();
}

absl::StatusOr<Scenario> ParseState(std::string_view bytes, bool binary) {
  v1::BattleState message;
  POKEROUND_RETURN_IF_ERROR(
      ParseMessage(bytes, message,
                   binary ? std::optional(Encoding::kBinary) : std::nullopt));
  return StateFromProto(message);
}

std::string TeamBytes(const NamedTeam& team) {
  return TeamToProto(team).SerializeAsString();
}

absl::StatusOr<std::string> AnswerDamage(std::string_view query) {
  return Answer<v1::DamageQuery>(query);
}

absl::StatusOr<std::string> AnswerSpread(std::string_view query) {
  return Answer<v1::SpreadQuery>(query);
}

}  // namespace pokeround::python
