// Any bytes as the input of Showdown's protocol. If they start a battle, it is
// played on. Whatever the names are, the output has to keep its shape.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "sim/battle.h"
#include "sim/choice_text.h"
#include "sim/showdown/stream.h"
#include "tests/fuzz/fuzz.h"

namespace pokeround::fuzz {
namespace {

void CheckOutput(showdown::Stream& stream) {
  for (const std::string& warning : stream.TakeWarnings())
    Accepted(absl::UnknownError(warning));
  for (const std::string& message : stream.TakeMessages()) {
    const std::vector<std::string_view> lines = absl::StrSplit(message, '\n');
    const bool to_side = lines[0] == "sideupdate";
    Require(lines[0] == "update" || (to_side && lines.size() == 3) ||
                (lines[0] == "end" && lines.size() == 2),
            message);
    for (size_t i = 1 + to_side; i < lines.size(); ++i) {
      const std::string_view line = lines[i];
      Require(std::ranges::none_of(line, absl::ascii_iscntrl), message);
      // An empty line would end the message.
      Require(line.starts_with(lines[0] == "end" ? '{' : '|'), message);
      if (line.starts_with("|switch|"))
        Require(std::ranges::count(line.substr(0, line.find("|[")), '|') == 4,
                line);
    }
  }
}

void FuzzProtocol(std::string_view bytes) {
  showdown::Stream stream;
  for (const std::string_view piece :
       {bytes.substr(0, bytes.size() / 2), bytes.substr(bytes.size() / 2),
        std::string_view("\n")}) {
    Accepted(stream.Write(piece));
  }
  CheckOutput(stream);
  Dice dice(bytes.size());
  const showdown::Match* match = stream.match();
  for (int step = 0; step < 12 && match != nullptr && !match->over(); ++step) {
    const int side = step % 2;
    const Choice choice =
        RandomChoice(match->rules(), match->state(), side, dice);
    Require(stream.Write(absl::StrCat(
        ">p", side + 1, " ", ChoiceText(match->state(), side, choice), "\n")));
    CheckOutput(stream);
  }
}

}  // namespace
}  // namespace pokeround::fuzz

FUZZ(pokeround::fuzz::FuzzProtocol)
