#include "tools/train/contest.h"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "mechanics/teams/reader.h"
#include "sim/evaluation/net.h"
#include "sim/start.h"
#include "util/error.h"
#include "util/file.h"
#include "util/status_macros.h"

namespace pokeround::train {
namespace {

absl::StatusOr<EvaluatorFactory> EvaluatorNamed(const std::string& name) {
  if (name == "net") return LearnedEvaluator;
  if (name == "hand-made") return HandMadeEvaluator;
  if (name == "ucb") return EvaluatorFactory();
  POKEROUND_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(name, 1 << 24));
  absl::StatusOr<internal::Net> read = internal::Net::Read(bytes);
  if (!read.ok()) return Located(name, read.status());
  return [net = std::make_shared<internal::Net>(*std::move(read))](
             const Rules& rules) {
    return internal::NetEvaluator(rules, net, net);
  };
}

}  // namespace

absl::StatusOr<Venue> Venue::Read(std::string_view text, bool for_training) {
  const std::pair<std::string, std::string> parts =
      absl::StrSplit(text, absl::MaxSplits('=', 1));
  Venue venue;
  POKEROUND_ASSIGN_OR_RETURN(venue.format_, FindFormat(parts.first));
  if (parts.second.empty()) {
    POKEROUND_ASSIGN_OR_RETURN(venue.dealer_, Dealer::Of(venue.format_));
    return venue;
  }
  POKEROUND_ASSIGN_OR_RETURN(const auto paths,
                             TeamFilesIn(parts.second, 100'000));
  for (size_t i = 0; i < paths.size(); ++i) {
    if ((i % 3 != 2) != for_training) continue;
    POKEROUND_ASSIGN_OR_RETURN(
        const NamedTeam read,
        ReadTeamFile(venue.rules().dex(), paths[i],
                     {.default_level = venue.format_.level}));
    const absl::Status fit =
        internal::CheckTeam(venue.rules(), venue.format_.slots, read.team);
    if (!fit.ok()) return Located(paths[i], fit);
    venue.teams_.push_back(read.team);
  }
  if (venue.teams_.empty())
    return Located(parts.second,
                   absl::InvalidArgumentError("it needs three teams or more"));
  venue.mixes_teams_ = for_training;
  return venue;
}

Team Venue::Draw(Dice& dice) const {
  if (dealer_) return dealer_->Deal(dice);
  const auto any = [&]() -> const Team& {
    return teams_[dice.Below(static_cast<int>(teams_.size()))];
  };
  Team team = any();
  // With members of others, so that the net cannot learn the teams by heart.
  for (int swaps = mixes_teams_ ? dice.Below(5) : 0; swaps > 0; --swaps) {
    const Team& other = any();
    team.members[dice.Below(team.size)] = other.members[dice.Below(other.size)];
  }
  return team;
}

absl::StatusOr<Entrant> Entrant::Read(std::string_view text) {
  const std::vector<std::string> parts = absl::StrSplit(text, ',');
  Entrant entrant;
  POKEROUND_ASSIGN_OR_RETURN(entrant.evaluator, EvaluatorNamed(parts[0]));
  internal::Tuning& tuning = entrant.options.tuning;
  float milliseconds = 0, playouts = 0, fair = 0, naivety = 0;
  const std::map<std::string, float*> settings = {
      {"ms", &milliseconds},
      {"playouts", &playouts},
      {"fair", &fair},
      {"naivety", &naivety},
      {"temperature", &tuning.temperature},
      {"prior_weight", &tuning.prior_weight},
      {"exploration", &tuning.exploration},
      {"exploration_temperature", &tuning.exploration_temperature},
      {"doubt", &tuning.doubt},
      {"evaluation_visits", &tuning.evaluation_visits},
      {"visits_to_enumerate", &tuning.visits_to_enumerate},
      {"settling", &tuning.settling},
      {"width", &tuning.width},
      {"root_width", &tuning.root_width},
      {"world_depth", &tuning.world_depth}};
  for (const std::string& part : std::span(parts).subspan(1)) {
    const std::pair<std::string, std::string> setting =
        absl::StrSplit(part, '=');
    const auto known = settings.find(setting.first);
    if (known == settings.end() ||
        !absl::SimpleAtof(setting.second, known->second))
      return absl::InvalidArgumentError(
          absl::StrCat(text, ": cannot read \"", part, "\""));
  }
  if (milliseconds <= 0 && playouts < 1)
    return absl::InvalidArgumentError(
        absl::StrCat(text, ": ms= or playouts= is needed"));
  entrant.options.seconds = milliseconds / 1000;
  entrant.options.playouts = static_cast<int64_t>(playouts);
  entrant.options.naivety = naivety;
  entrant.fair = fair != 0;
  return entrant;
}

}  // namespace pokeround::train
