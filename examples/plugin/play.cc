// A team plays itself under two plugins and an overlay, with random choices.

#include <iostream>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "house_rules.h"
#include "mechanics/formats/format.h"
#include "mechanics/plugins/overlay.h"
#include "mechanics/plugins/registry.h"
#include "mechanics/teams/reader.h"
#include "sim/battle.h"
#include "sim/narrator.h"
#include "sim/start.h"

namespace pr = pokeround;

namespace {

absl::StatusOr<pr::Format> HouseFormat(const std::string& overlay_file) {
  const absl::StatusOr<pr::Plugin> overlay = pr::ReadOverlayFile(overlay_file);
  if (!overlay.ok()) return overlay.status();
  absl::Status registered = house_rules::Register();
  registered.Update(pr::RegisterPlugin(*overlay));
  if (!registered.ok()) return registered;
  return pr::FindFormat("gen9singles@@@Inverse Battle, Spite Stone, " +
                        overlay->name);
}

absl::Status Play(const std::string& team_file,
                  const std::string& overlay_file) {
  const absl::StatusOr<pr::Format> format = HouseFormat(overlay_file);
  if (!format.ok()) return format.status();
  const pr::Rules& rules = pr::StandardRules(format->rules);
  const absl::StatusOr<pr::NamedTeam> read =
      pr::ReadTeamFile(rules.dex(), team_file);
  if (!read.ok()) return read.status();

  pr::Dice dice(/*seed=*/1);
  pr::Narrator narrator;
  absl::StatusOr<pr::State> state =
      pr::StartBattle(rules, *format, read->team, read->team, dice, &narrator);
  if (!state.ok()) return state.status();
  pr::PlayOut(rules, *state, dice, pr::kTurnLimit, &narrator);
  std::cout << format->name << "\n" << narrator.TakeText();
  return absl::OkStatus();
}

}  // namespace

int main(int argc, char** argv) {
  const absl::Status status =
      argc == 3 ? Play(argv[1], argv[2])
                : absl::InvalidArgumentError("usage: play TEAM OVERLAY");
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
