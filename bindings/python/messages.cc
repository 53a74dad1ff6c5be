#include "bindings/python/messages.h"

#include <optional>

#include "proto/damage.pb.h"
#include "proto/knowledge.pb.h"
#include "proto/question.pb.h"
#include "proto/state.pb.h"
#include "sim/calc/query.h"
#include "sim/calc/questions/questions.h"
#include "sim/play/roster_proto.h"
#include "util/message_file.h"
#include "util/status_macros.h"

namespace pokeround::python {
namespace {

// The package has written the bytes itself, so the limits on files do not
// apply.
template <typename Query, typename Solve>
absl::StatusOr<std::string> Reply(std::string_view bytes, Solve solve) {
  Query query;
  if (!query.ParseFromString(bytes))
    return absl::InvalidArgumentError("the query is damaged");
  POKEROUND_ASSIGN_OR_RETURN(const auto result, solve(query));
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

absl::StatusOr<Battle> WithRosterBytes(const Battle& battle, int side,
                                       std::string_view roster) {
  v1::Roster message;
  POKEROUND_RETURN_IF_ERROR(ParseMessage(roster, message, Encoding::kBinary));
  return WithRoster(battle, side, message);
}

absl::StatusOr<std::string> PokemonBytes(std::string_view format,
                                         std::string_view text) {
  POKEROUND_ASSIGN_OR_RETURN(const v1::Pokemon pokemon,
                             calc::ReadPokemon(format, text));
  return pokemon.SerializeAsString();
}

absl::StatusOr<std::string> Answer(std::string_view kind,
                                   std::string_view bytes,
                                   const calc::Progress& progress) {
  const auto evaluate = [&](const auto& query) {
    return calc::Evaluate(query, progress);
  };
  const auto ask = [&](const auto& question) {
    return calc::Ask(question, progress);
  };
  const auto ask_briefly = [](const auto& question) {
    return calc::Ask(question);
  };
  const auto versus = [&](const auto& question) {
    return calc::AskVersus(question, progress);
  };
  if (kind == "damage") return Reply<v1::DamageQuery>(bytes, evaluate);
  if (kind == "spread") return Reply<v1::SpreadQuery>(bytes, evaluate);
  if (kind == "damage question") return Reply<v1::DamageQuestion>(bytes, ask);
  if (kind == "spread question") return Reply<v1::SpreadQuestion>(bytes, ask);
  if (kind == "speed question")
    return Reply<v1::SpeedQuestion>(bytes, ask_briefly);
  if (kind == "dex") return Reply<v1::DexQuestion>(bytes, ask_briefly);
  if (kind == "versus") return Reply<v1::FieldQuestion>(bytes, versus);
  if (kind == "tiers") return Reply<v1::FieldQuestion>(bytes, calc::AskTiers);
  return absl::InvalidArgumentError("unknown kind of query");
}

absl::StatusOr<std::string> AnswerIn(const Scenario& battle,
                                     std::string_view bytes,
                                     const calc::Progress& progress) {
  return Reply<v1::DamageQuery>(bytes, [&](const auto& query) {
    return calc::Evaluate(battle, query, progress);
  });
}

}  // namespace pokeround::python
