// `pokeround formats`.

#include <string>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "cli/command.h"
#include "cli/reports.h"
#include "mechanics/dex/names.h"
#include "mechanics/formats/format.h"
#include "sim/play/formats_report.h"

namespace pokeround::cli {
namespace {

void PrintRow(const absl::AlphaNum& name, const absl::AlphaNum& game,
              const absl::AlphaNum& slots, const absl::AlphaNum& bring,
              const absl::AlphaNum& level, const absl::AlphaNum& preview,
              const absl::AlphaNum& clauses) {
  std::string row =
      absl::StrFormat("%-39s %-10s %-8s %-6s %-6s %-8s %s", name.Piece(),
                      game.Piece(), slots.Piece(), bring.Piece(), level.Piece(),
                      preview.Piece(), clauses.Piece());
  absl::StripTrailingAsciiWhitespace(&row);
  Print(row + "\n");
}

absl::Status Run(const Args& args) {
  if (!args.operands().empty()) return args.Misuse("it takes no operand");
  if (args.json()) return PrintFormatsJson();
  PrintRow("Name", "Game", "Battle", "Bring", "Level", "Preview", "Clauses");
  for (const Format& format : AllFormats()) {
    PrintRow(format.name, IdOf(format.rules.game),
             format.slots == 1 ? "singles" : "doubles", format.bring,
             format.level, format.team_preview ? "yes" : "no",
             absl::StrJoin(internal::Clauses(format.rules), ", "));
  }
  return absl::OkStatus();
}

}  // namespace

extern const Command kFormatsCommand = {
    .name = "formats",
    .summary = "List the formats that --format takes",
    .usage = "[--json]",
    .run = Run,
};

}  // namespace pokeround::cli
