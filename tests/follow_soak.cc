// Plays random battles here, and follows each from one player's log. At every
// decision both ways should give the same observation and options, the true
// sets should stay possible, and a sampled world should be sound.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <map>
#include <memory>
#include <ranges>
#include <string>
#include <vector>

#include "absl/flags/flag.h"
#include "absl/flags/parse.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "mechanics/dex/names.h"
#include "sim/agents/observation.h"
#include "sim/agents/view.h"
#include "sim/battle.h"
#include "sim/choice_text.h"
#include "sim/follow/beliefs.h"
#include "sim/follow/follower.h"
#include "sim/model/invariants.h"
#include "sim/showdown/log.h"
#include "sim/showdown/request.h"
#include "tests/random_battle.h"
#include "util/status_macros.h"

ABSL_FLAG(int, battles, 200, "How many to play");
ABSL_FLAG(uint64_t, seed, 1, "Of the teams, the choices and the dice");
ABSL_FLAG(bool, choices, true, "Tell the follower the player's own choices");
ABSL_FLAG(bool, older, false, "Play Gens 1 to 6, in place of the later games");
ABSL_FLAG(int, show, -1, "Play only this battle, and print its log");
ABSL_FLAG(int, examples, 3, "How many to list of each kind of difference");
ABSL_FLAG(double, need, 100, "The percentage of battles that must agree");
ABSL_FLAG(double, keep, 100, "The percentage of true sets that must be kept");

namespace pokeround::test {
namespace {

constexpr int kMostSteps = 80;

struct Tally {
  // By the first field that differs.
  std::map<std::string, std::vector<std::string>> differing;
  int decisions = 0, with_illusion = 0, sets = 0, sets_lost = 0;
};

// Without Species Clause, a log could not tell namesakes apart.
showdown::Player RandomPlayer(Game game, Dice& dice) {
  const Dex& dex = DexOf(game);
  showdown::Player player;
  Team& team = player.team.team;
  const bool illusion = dice.Below(8) == 0 && dex.generation >= 5;
  for (int turn = 0; team.size < kMaxTeamSize;) {
    for (PokemonSet set : WideTeam(game, dice).members) {
      if (illusion && turn++ == 2) {
        set = {Species::kZoroark, Ability::kIllusion, Item::kLeftovers,
               set.moves,         set.training,       Gender::kMale};
      }
      if (team.size < kMaxTeamSize &&
          std::ranges::none_of(
              team.members,
              [&](const PokemonSet& other) {
                return dex[other.species].base_species ==
                       dex[set.species].base_species;
              })) {
        team.members[team.size++] = set;
      }
    }
  }
  return player;
}

std::string Meaning(std::string_view field, int index, int value, int other) {
  const unsigned only = static_cast<uint16_t>(value & ~other);
  const std::string_view name =
      field.ends_with("ability")   ? NameOf(static_cast<Ability>(value))
      : field.ends_with("species") ? NameOf(static_cast<Species>(value))
      : field.ends_with("item")    ? NameOf(static_cast<Item>(value))
      : field.ends_with("moves")   ? NameOf(static_cast<Move>(value))
      : field.ends_with("volatiles") && only != 0
          ? NameOf(static_cast<Volatile>(16 * index + std::countr_zero(only)))
          : "";
  return name.empty() ? absl::StrCat(value) : std::string(name);
}

// The field and its two values, or nothing.
std::pair<std::string, std::string> Difference(const Rules& rules,
                                               const PlayerView& played,
                                               const PlayerView& read) {
  static const auto& layout = *new auto(ObservationLayout());
  const auto cells = [](const Observation& observation) {
    return std::bit_cast<std::array<int16_t, kObservationSize>>(observation);
  };
  const auto here = cells(played.observation), there = cells(read.observation);
  for (const auto& [name, start, length] : layout) {
    for (int i = start; i < start + length; ++i) {
      if (here[i] == there[i]) continue;
      std::string kind = name;
      std::erase_if(kind, [](char c) { return c >= '0' && c <= '9'; });
      return {absl::StrReplaceAll(kind, {{"..", "."}}),
              absl::StrCat(
                  name, " ", Meaning(name, i - start, here[i], there[i]),
                  " read as ", Meaning(name, i - start, there[i], here[i]))};
    }
  }
  for (int slot = 0; slot < played.view.state.slots(); ++slot) {
    if (!std::ranges::equal(OptionsFor(rules, played.view, slot),
                            OptionsFor(rules, read.view, slot))) {
      return {"options", absl::StrCat("slot ", slot)};
    }
  }
  return {};
}

absl::Status CheckBeliefs(const follow::Follower& follower, int side,
                          follow::Beliefs& beliefs, int number, Tally& tally) {
  POKEROUND_ASSIGN_OR_RETURN(const auto foes,
                             beliefs.About(follower, 1 - side));
  for (const follow::Belief& foe : foes) {
    const follow::Candidate& truth = foe.candidates[0];
    ++tally.sets;
    if (truth.probability > 0) continue;
    ++tally.sets_lost;
    absl::PrintF("battle %d loses the set of %s in turn %d: %s\n", number,
                 NameOf(foe.species), truth.turn, truth.reason);
  }
  return absl::OkStatus();
}

absl::Status Play(int number, bool show, Tally& tally) {
  Dice dice(absl::GetFlag(FLAGS_seed), number);
  const auto formats =
      PlainFormats(absl::GetFlag(FLAGS_older) ? Era::kOlder : Era::kSinceGen7);
  showdown::Setup setup = {formats[number % formats.size()]};
  Format& format = setup.format;
  const int side = dice.Below(2);
  format.team_preview = dice.Below(4) != 0;
  if (format.team_preview && dice.Below(3) == 0) format.bring = 4;
  const Rules& rules = StandardRules(format.rules);
  const auto priors = std::make_shared<follow::Priors>(rules);
  bool illusion = false;
  for (int n = 0; n < 2; ++n) {
    setup.players[n] = RandomPlayer(rules.game(), dice);
    Team& team = setup.players[n].team.team;
    team = AtFormatLevel(format, team);
    for (const PokemonSet& set : team.members) {
      illusion |= set.ability == Ability::kIllusion;
      if (n != side) POKEROUND_RETURN_IF_ERROR(priors->Add(set));
    }
  }
  tally.with_illusion += illusion;
  POKEROUND_ASSIGN_OR_RETURN(
      State state,
      NewBattle(rules, format.slots, format.bring, setup.players[0].team.team,
                setup.players[1].team.team));
  Knowledge known = Glance(rules, state, format.team_preview, Sheets::kClosed);
  showdown::Log log(rules, setup, state);
  follow::Follower follower;
  follow::Beliefs beliefs(priors);
  size_t told = 0;
  bool agrees = true;
  for (int step = 0; step < kMostSteps && state.phase != Phase::kOver; ++step) {
    Choices choices = {RandomChoice(rules, state, 0, dice),
                       RandomChoice(rules, state, 1, dice)};
    if (step == 0 && !format.team_preview) {
      choices[0].team = choices[1].team = {0, 1, 2, 3, 4, 5};
    } else {
      const std::string lines = absl::StrCat(
          log.Text(static_cast<showdown::Viewer>(side),
                   std::exchange(told, log.size())),
          "|request|", showdown::RequestOf(rules, state, side, setup.players));
      if (show)
        absl::PrintF("%s\n", lines.substr(0, lines.find("|request|") + 30));
      POKEROUND_RETURN_IF_ERROR(follower.Feed(lines));
      for (const std::string& warning : follower.TakeWarnings())
        return absl::InternalError(warning);
      POKEROUND_ASSIGN_OR_RETURN(const PlayerView read, follower.ViewFor(side));
      const auto [field, values] = Difference(
          rules, PlayerViewOf(rules, format, state, known, side), read);
      if (absl::GetFlag(FLAGS_choices) && state.phase == Phase::kMoves)
        POKEROUND_RETURN_IF_ERROR(
            follower.Chose(ChoiceText(state, side, choices[side])));
      ++tally.decisions;
      if (!field.empty() && std::exchange(agrees, false)) {
        tally.differing[absl::StrCat(field, illusion ? " (Illusion)" : "")]
            .push_back(absl::StrCat(number, ": ", values));
        if (show) absl::PrintF("DIFFERS for p%d: %s\n", side + 1, values);
      }
      if (step % 8 == number % 8) {
        Dice draws(step);
        POKEROUND_ASSIGN_OR_RETURN(State world,
                                   beliefs.SampleWorld(follower, draws));
        POKEROUND_RETURN_IF_ERROR(CheckInvariants(rules, world));
        PlayOut(rules, world, draws, world.turn + 1);
      }
    }
    Witness witness(rules, known, &log);
    log.BeginStep(state);
    POKEROUND_RETURN_IF_ERROR(Advance(rules, state, choices, dice, &witness));
  }
  POKEROUND_RETURN_IF_ERROR(
      follower.Feed(log.Text(static_cast<showdown::Viewer>(side), told)));
  if (follower.winner() != state.winner)
    return absl::InternalError("the winner differs");
  // An Illusion that never breaks puts its deeds down to another.
  return illusion ? absl::OkStatus()
                  : CheckBeliefs(follower, side, beliefs, number, tally);
}

int Run() {
  const int show = absl::GetFlag(FLAGS_show);
  const int first = std::max(0, show);
  const int count = show < 0 ? absl::GetFlag(FLAGS_battles) : 1;
  Tally tally;
  int errors = 0, differing = 0;
  for (int number = first; number < first + count; ++number) {
    const absl::Status status = Play(number, show >= 0, tally);
    if (status.ok()) continue;
    absl::PrintF("battle %d: %s\n", number, status.message());
    ++errors;
  }
  for (const auto& [field, cases] : tally.differing) {
    differing += static_cast<int>(cases.size());
    absl::PrintF("%d in %s\n", cases.size(), field);
    for (const std::string& one :
         cases | std::views::take(absl::GetFlag(FLAGS_examples)))
      absl::PrintF("  battle %s\n", one);
  }
  const double agree = 100.0 * (count - differing) / count;
  const double kept = 100.0 * (tally.sets - tally.sets_lost) / tally.sets;
  absl::PrintF(
      "%d battles, %d with Illusion, %d decisions: %d errors; %.2f%% agree at "
      "every decision; %.2f%% of %d true sets kept\n",
      count, tally.with_illusion, tally.decisions, errors, agree, kept,
      tally.sets);
  return errors != 0 || agree < absl::GetFlag(FLAGS_need) ||
         kept < absl::GetFlag(FLAGS_keep);
}

}  // namespace
}  // namespace pokeround::test

int main(int argc, char** argv) {
  absl::ParseCommandLine(argc, argv);
  return pokeround::test::Run();
}
