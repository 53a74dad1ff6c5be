// The functions of pokeround.h that read or write messages and text.

#include <algorithm>
#include <array>
#include <initializer_list>
#include <new>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "bindings/c/boundary.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "mechanics/legality/problem_proto.h"
#include "mechanics/legality/validate.h"
#include "mechanics/plugins/overlay.h"
#include "mechanics/plugins/registry.h"
#include "mechanics/teams/reader.h"
#include "mechanics/teams/team_proto.h"
#include "mechanics/teams/writer.h"
#include "proto/damage.pb.h"
#include "proto/dex.pb.h"
#include "proto/knowledge.pb.h"
#include "proto/question.pb.h"
#include "proto/report.pb.h"
#include "proto/state.pb.h"
#include "sim/calc/query.h"
#include "sim/calc/questions/questions.h"
#include "sim/deal/dealer.h"
#include "sim/model/event_proto.h"
#include "sim/outcomes/report.h"
#include "sim/play/formats_report.h"
#include "sim/play/roster_proto.h"
#include "util/message_file.h"
#include "util/status_macros.h"
#include "util/text.h"

using namespace pokeround;
using c::GuardMessages;
using google::protobuf::Message;

namespace {

constexpr size_t kRoomForTables = size_t{16} << 20;

absl::StatusOr<Encoding> EncodingIn(pokeround_encoding encoding) {
  constexpr Encoding kEncodings[] = {Encoding::kBinary, Encoding::kText,
                                     Encoding::kJson};
  POKEROUND_RETURN_IF_ERROR(
      c::CheckRange("encoding", encoding, POKEROUND_BINARY, POKEROUND_JSON));
  return kEncodings[encoding];
}

absl::Status MessageIn(pokeround_encoding encoding, const void* data,
                       size_t size, Message& message) {
  POKEROUND_ASSIGN_OR_RETURN(const Encoding known, EncodingIn(encoding));
  POKEROUND_ASSIGN_OR_RETURN(const std::string_view bytes,
                             c::BytesIn(data, size));
  // The limits keep any message below the second figure.
  if (size <= kMaxTextBytes)
    c::RequireRoom(std::min(200 * size, size_t{200} << 20));
  return ParseMessage(bytes, message, known);
}

absl::Status MessageOut(const Message& message, pokeround_encoding encoding,
                        pokeround_bytes& out) {
  POKEROUND_ASSIGN_OR_RETURN(const Encoding known, EncodingIn(encoding));
  POKEROUND_ASSIGN_OR_RETURN(const std::string bytes,
                             PrintMessage(message, known));
  out = c::BytesOut(bytes);
  return absl::OkStatus();
}

absl::Status TeamOut(absl::StatusOr<NamedTeam> read, pokeround_team*& out) {
  POKEROUND_RETURN_IF_ERROR(read.status());
  std::string warnings;
  for (const std::string& warning : read->warnings)
    absl::StrAppend(&warnings, warning, "\n");
  out = new pokeround_team{*std::move(read), std::move(warnings)};
  return absl::OkStatus();
}

constexpr auto kEvaluate = [](const auto& query, const calc::Progress&) {
  return calc::Evaluate(query);
};
constexpr auto kAsk = [](const auto& question, const calc::Progress& progress) {
  if constexpr (requires { calc::Ask(question, progress); }) {
    return calc::Ask(question, progress);
  } else {
    return calc::Ask(question);
  }
};
constexpr auto kAskTiers = [](const auto& question, const calc::Progress&) {
  return calc::AskTiers(question);
};

template <typename Query, auto kSolve>
absl::Status Answer(pokeround_encoding encoding, const void* data, size_t size,
                    const calc::Progress& progress, pokeround_bytes& out) {
  Query query;
  POKEROUND_RETURN_IF_ERROR(MessageIn(encoding, data, size, query));
  POKEROUND_ASSIGN_OR_RETURN(const auto result, kSolve(query, progress));
  return MessageOut(result, encoding, out);
}

// Builds the tables that protobuf keeps for each message of a file.
void Prepare(const google::protobuf::Descriptor& type) {
  const Message& blank =
      *google::protobuf::MessageFactory::generated_factory()->GetPrototype(
          &type);
  blank.GetReflection();
  type.FindFieldByCamelcaseName("");
  type.FindFieldByLowercaseName("");
  for (int i = 0; i < type.field_count(); ++i) type.field(i)->message_type();
  for (int i = 0; i < type.nested_type_count(); ++i)
    Prepare(*type.nested_type(i));
}

// Protobuf sets itself up on first use, and cannot start over if that runs out
// of memory. So it is all done here, once, before any message is touched.
bool PrepareMessages() noexcept {
  try {
    for (const auto* type :
         {v1::Team::descriptor(), v1::BattleState::descriptor(),
          v1::EventLog::descriptor(), v1::DamageQuery::descriptor(),
          v1::DamageQuestion::descriptor(), v1::Dex::descriptor(),
          v1::Roster::descriptor(), v1::OddsReport::descriptor()}) {
      for (int i = 0; i < type->file()->message_type_count(); ++i)
        Prepare(*type->file()->message_type(i));
    }
    return true;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

}  // namespace

bool c::MessagesAreReady() noexcept {
  static const bool ready = PrepareMessages();
  return ready;
}

pokeround_code pokeround_format_new(const char* name, pokeround_format** format,
                                    pokeround_error* error) {
  return GuardMessages(
      {POKEROUND_NEEDED(name), POKEROUND_NEEDED(format)}, error,
      [&]() -> absl::Status {
        POKEROUND_ASSIGN_OR_RETURN(const std::string_view words,
                                   c::WordsIn("name", name));
        POKEROUND_ASSIGN_OR_RETURN(const Format found, FindFormat(words));
        *format = new pokeround_format{found, &StandardRules(found.rules)};
        return absl::OkStatus();
      });
}

void pokeround_format_free(pokeround_format* format) { delete format; }

pokeround_code pokeround_formats(pokeround_encoding encoding,
                                 pokeround_bytes* message,
                                 pokeround_error* error) {
  return GuardMessages({POKEROUND_NEEDED(message)}, error, [&] {
    c::RequireRoom(kRoomForTables);
    return MessageOut(internal::FormatsToProto(), encoding, *message);
  });
}

pokeround_code pokeround_format_sets(const pokeround_format* format,
                                     pokeround_encoding encoding,
                                     pokeround_bytes* message,
                                     pokeround_error* error) {
  return GuardMessages(
      {POKEROUND_NEEDED(format), POKEROUND_NEEDED(message)}, error, [&] {
        c::RequireRoom(kRoomForTables);
        v1::Team sets;
        for (const PokemonSet& set : internal::CommonestSets(format->format))
          *sets.add_members() = SetToProto(set);
        return MessageOut(sets, encoding, *message);
      });
}

pokeround_code pokeround_overlay_add(const char* name, const void* data,
                                     size_t size, pokeround_error* error) {
  return GuardMessages({POKEROUND_NEEDED(name)}, error, [&]() -> absl::Status {
    POKEROUND_ASSIGN_OR_RETURN(const std::string_view words,
                               c::WordsIn("name", name));
    POKEROUND_ASSIGN_OR_RETURN(const std::string_view bytes,
                               c::BytesIn(data, size));
    POKEROUND_ASSIGN_OR_RETURN(const std::string text, DecodeText(bytes));
    POKEROUND_ASSIGN_OR_RETURN(Plugin overlay,
                               ParseOverlay(std::string(words), text));
    return RegisterPlugin(std::move(overlay));
  });
}

pokeround_code pokeround_team_read(const pokeround_format* format,
                                   const void* data, size_t size,
                                   const char* pick, pokeround_team** team,
                                   pokeround_error* error) {
  return GuardMessages(
      {POKEROUND_NEEDED(format), POKEROUND_NEEDED(team)}, error,
      [&]() -> absl::Status {
        POKEROUND_ASSIGN_OR_RETURN(const std::string_view bytes,
                                   c::BytesIn(data, size));
        // Freeing a JSON value allocates, so it cannot fail half-way.
        c::RequireRoom(std::min(200 * size, size_t{50} << 20));
        TeamOptions options = {.default_level = format->format.level};
        if (pick != nullptr) {
          POKEROUND_ASSIGN_OR_RETURN(options.pick, c::WordsIn("pick", pick));
        }
        return TeamOut(ReadTeam(format->rules->dex(), bytes, options), *team);
      });
}

pokeround_code pokeround_team_load(const pokeround_format* format,
                                   pokeround_encoding encoding,
                                   const void* data, size_t size,
                                   pokeround_team** team,
                                   pokeround_error* error) {
  return GuardMessages(
      {POKEROUND_NEEDED(format), POKEROUND_NEEDED(team)}, error, [&] {
        v1::Team message;
        POKEROUND_RETURN_IF_ERROR(MessageIn(encoding, data, size, message));
        return TeamOut(TeamFromProto(format->rules->dex(), message,
                                     {.default_level = format->format.level}),
                       *team);
      });
}

pokeround_code pokeround_team_save(const pokeround_team* team,
                                   pokeround_encoding encoding,
                                   pokeround_bytes* message,
                                   pokeround_error* error) {
  return GuardMessages(
      {POKEROUND_NEEDED(team), POKEROUND_NEEDED(message)}, error, [&] {
        c::RequireRoom(0);
        return MessageOut(TeamToProto(team->named), encoding, *message);
      });
}

pokeround_code pokeround_team_export(const pokeround_format* format,
                                     const pokeround_team* team,
                                     pokeround_bytes* paste,
                                     pokeround_error* error) {
  return c::Guard(
      {POKEROUND_NEEDED(format), POKEROUND_NEEDED(team),
       POKEROUND_NEEDED(paste)},
      error, [&] {
        *paste = c::BytesOut(ExportTeam(format->rules->dex(), team->named));
        return absl::OkStatus();
      });
}

pokeround_code pokeround_team_validate(const pokeround_format* format,
                                       const pokeround_team* team, int* count,
                                       pokeround_encoding encoding,
                                       pokeround_bytes* message,
                                       pokeround_error* error) {
  return GuardMessages({POKEROUND_NEEDED(format), POKEROUND_NEEDED(team),
                        POKEROUND_NEEDED(count)},
                       error, [&]() -> absl::Status {
                         c::RequireRoom(kRoomForTables);
                         const std::vector<TeamProblem> problems =
                             ValidateTeam(format->format, team->named);
                         if (message != nullptr)
                           POKEROUND_RETURN_IF_ERROR(MessageOut(
                               ProblemsToProto(problems), encoding, *message));
                         *count = static_cast<int>(problems.size());
                         return absl::OkStatus();
                       });
}

pokeround_code pokeround_team_deal(const pokeround_format* format,
                                   uint64_t seed, pokeround_team** team,
                                   pokeround_error* error) {
  return c::Guard({POKEROUND_NEEDED(format), POKEROUND_NEEDED(team)}, error,
                  [&]() -> absl::Status {
                    POKEROUND_ASSIGN_OR_RETURN(
                        const Team dealt, RandomTeam(format->format, seed));
                    return TeamOut(NamedTeam{dealt}, *team);
                  });
}

const char* pokeround_team_warnings(const pokeround_team* team) {
  return team == nullptr ? "" : team->warnings.c_str();
}

void pokeround_team_free(pokeround_team* team) { delete team; }

pokeround_code pokeround_log_new(pokeround_log** log, pokeround_error* error) {
  return GuardMessages({POKEROUND_NEEDED(log)}, error, [&] {
    *log = new pokeround_log;
    return absl::OkStatus();
  });
}

pokeround_code pokeround_log_take_events(pokeround_log* log,
                                         pokeround_encoding encoding,
                                         pokeround_bytes* message,
                                         pokeround_error* error) {
  return GuardMessages(
      {POKEROUND_NEEDED(log), POKEROUND_NEEDED(message)}, error, [&] {
        c::RequireRoom(log->transcript.entries().size_bytes());
        EventRecorder recorder;
        for (const auto& [event, state] : log->transcript.entries())
          recorder.OnEvent(event, state);
        POKEROUND_RETURN_IF_ERROR(
            MessageOut(recorder.log(), encoding, *message));
        log->transcript.Truncate(0);
        return absl::OkStatus();
      });
}

pokeround_code pokeround_log_take_text(pokeround_log* log,
                                       pokeround_bytes* text,
                                       pokeround_error* error) {
  return GuardMessages({POKEROUND_NEEDED(log), POKEROUND_NEEDED(text)}, error,
                       [&] {
                         *text = c::BytesOut(log->transcript.Text());
                         log->transcript.Truncate(0);
                         return absl::OkStatus();
                       });
}

void pokeround_log_free(pokeround_log* log) { delete log; }

pokeround_code pokeround_battle_load(pokeround_encoding encoding,
                                     const void* data, size_t size,
                                     uint64_t seed, pokeround_battle** battle,
                                     pokeround_error* error) {
  return GuardMessages(
      {POKEROUND_NEEDED(battle)}, error, [&]() -> absl::Status {
        v1::BattleState message;
        POKEROUND_RETURN_IF_ERROR(MessageIn(encoding, data, size, message));
        POKEROUND_ASSIGN_OR_RETURN(const Scenario scenario,
                                   StateFromProto(message));
        *battle = new pokeround_battle{Battle(scenario), Dice(seed)};
        return absl::OkStatus();
      });
}

pokeround_code pokeround_battle_know(pokeround_battle* battle, int side,
                                     pokeround_encoding encoding,
                                     const void* data, size_t size,
                                     pokeround_error* error) {
  return GuardMessages(
      {POKEROUND_NEEDED(battle)}, error, [&]() -> absl::Status {
        POKEROUND_RETURN_IF_ERROR(c::CheckRange("side", side, 0, 1));
        v1::Roster roster;
        POKEROUND_RETURN_IF_ERROR(MessageIn(encoding, data, size, roster));
        POKEROUND_ASSIGN_OR_RETURN(battle->battle,
                                   WithRoster(battle->battle, side, roster));
        return absl::OkStatus();
      });
}

pokeround_code pokeround_battle_save(const pokeround_battle* battle,
                                     pokeround_encoding encoding,
                                     pokeround_bytes* message,
                                     pokeround_error* error) {
  return GuardMessages(
      {POKEROUND_NEEDED(battle), POKEROUND_NEEDED(message)}, error, [&] {
        c::RequireRoom(0);
        return MessageOut(StateToProto(battle->battle.scenario()), encoding,
                          *message);
      });
}

pokeround_code pokeround_battle_odds(
    const pokeround_battle* battle, const pokeround_choice* p1,
    const pokeround_choice* p2, double max_seconds, pokeround_encoding encoding,
    pokeround_bytes* message, pokeround_error* error) {
  return GuardMessages(
      {POKEROUND_NEEDED(battle), POKEROUND_NEEDED(message)}, error,
      [&]() -> absl::Status {
        POKEROUND_ASSIGN_OR_RETURN(const OutcomeOptions options,
                                   c::OutcomeBudget(max_seconds));
        POKEROUND_ASSIGN_OR_RETURN(
            const internal::OddsRun run,
            internal::RunOdds(battle->battle.scenario(),
                              {c::ChoiceIn(p1), c::ChoiceIn(p2)}, options));
        return MessageOut(OddsToProto(run), encoding, *message);
      });
}

pokeround_code pokeround_calculate(int kind, pokeround_encoding encoding,
                                   const void* data, size_t size,
                                   pokeround_bytes* result,
                                   pokeround_error* error) {
  return pokeround_calculate_watched(kind, encoding, data, size, nullptr,
                                     nullptr, result, error);
}

pokeround_code pokeround_calculate_watched(
    int kind, pokeround_encoding encoding, const void* data, size_t size,
    pokeround_progress* progress, void* context, pokeround_bytes* result,
    pokeround_error* error) {
  return GuardMessages({POKEROUND_NEEDED(result)}, error, [&] {
    constexpr std::array kAnswers = {Answer<v1::DamageQuery, kEvaluate>,
                                     Answer<v1::SpeedQuery, kEvaluate>,
                                     Answer<v1::SpreadQuery, kEvaluate>,
                                     Answer<v1::DamageQuestion, kAsk>,
                                     Answer<v1::SpeedQuestion, kAsk>,
                                     Answer<v1::SpreadQuestion, kAsk>,
                                     Answer<v1::FieldQuestion, calc::AskVersus>,
                                     Answer<v1::FieldQuestion, kAskTiers>,
                                     Answer<v1::DexQuestion, kAsk>};
    POKEROUND_RETURN_IF_ERROR(
        c::CheckRange("kind", kind, POKEROUND_DAMAGE, POKEROUND_DEX));
    return kAnswers[kind](encoding, data, size,
                          c::ProgressIn(progress, context), *result);
  });
}
