#include "cli/command.h"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "util/edit_distance.h"
#include "util/file.h"
#include "util/text.h"

namespace pokeround::cli {
namespace {

bool output_is_taken = false;

std::vector<Flag> FlagsOf(const Command& command) {
  std::vector<Flag> flags(command.flags.begin(), command.flags.end());
  // A state names its format.
  if (std::ranges::count(flags, "format", &Flag::name) > 0 ||
      absl::StrContains(command.usage, "STATE")) {
    flags.push_back({"overlay", "FILE",
                     "Change the dex or the type chart, as a textproto says",
                     /*repeats=*/true});
  }
  flags.push_back({"json", "", "Print the result as JSON"});
  flags.push_back({"help", "", "Print this help"});
  return flags;
}

std::string Usage(const Command& command) {
  std::string text;
  for (std::string_view form : absl::StrSplit(command.usage, '\n')) {
    absl::StrAppend(&text, text.empty() ? "Usage: " : "       ", "pokeround ",
                    command.name, " ", form, "\n");
  }
  return text;
}

std::string Heading(const Flag& flag) {
  return absl::StrCat(
      flag.letter == 0 ? "" : std::string{'-', flag.letter, ',', ' '}, "--",
      flag.name, flag.value.empty() ? "" : " ", flag.value);
}

}  // namespace

absl::StatusOr<Args> Args::Parse(const Command& command,
                                 std::span<const std::string_view> words) {
  const std::vector<Flag> known = FlagsOf(command);
  Args args;
  args.command_ = &command;
  bool flags_ended = false;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i] == "-h" ? "--help" : words[i];
    // An operand may begin with a lowered stage, as in "-1 Garchomp".
    if (flags_ended || word.size() < 2 || word[0] != '-' ||
        (word[1] >= '0' && word[1] <= '9')) {
      args.operands_.emplace_back(words[i]);
      continue;
    }
    if (word == "--") {
      flags_ended = true;
      continue;
    }
    const size_t equals = word.find('=');
    const std::string_view written = word.substr(0, equals);
    std::string name = absl::StrReplaceAll(
        written.substr(written.starts_with("--") ? 2 : 1), {{"_", "-"}});
    if (const auto lettered = std::ranges::find(known, word[1], &Flag::letter);
        written.size() == 2 && lettered != known.end())
      name = lettered->name;
    const auto flag = std::ranges::find(known, name, &Flag::name);
    if (flag == known.end()) {
      std::vector<std::string_view> names;
      for (const Flag& other : known) names.push_back(other.name);
      return args.Misuse(absl::StrCat("unknown flag ", Quote(written),
                                      Suggestion(name, names, "--")));
    }
    if (args.Has(name) && !flag->repeats)
      return args.Misuse(absl::StrCat("--", name, " is given twice"));

    std::string_view value;
    if (equals != std::string_view::npos) {
      if (flag->value.empty())
        return args.Misuse(absl::StrCat("--", name, " takes no value"));
      value = word.substr(equals + 1);
    } else if (!flag->value.empty()) {
      if (++i == words.size() || words[i].starts_with("--")) {
        return args.Misuse(
            absl::StrCat("--", name, " needs a value: ", Heading(*flag)));
      }
      value = words[i];
    }
    args.flags_.emplace_back(flag->name,
                             name == "overlay" ? InputPath(value) : value);
    if (name == "help") break;
  }
  return args;
}

bool Args::Has(std::string_view flag) const { return !All(flag).empty(); }

std::string Args::Text(std::string_view flag, std::string_view absent) const {
  return Has(flag) ? All(flag).back() : std::string(absent);
}

std::vector<std::string> Args::All(std::string_view flag) const {
  std::vector<std::string> values;
  for (const auto& [name, value] : flags_) {
    if (name == flag) values.push_back(value);
  }
  return values;
}

absl::StatusOr<int64_t> Args::Integer(std::string_view flag, int64_t absent,
                                      int64_t least, int64_t most) const {
  if (!Has(flag)) return absent;
  int64_t value = 0;
  if (absl::SimpleAtoi(Text(flag), &value) && value >= least && value <= most)
    return value;
  return absl::InvalidArgumentError(
      absl::StrCat("--", flag, ": must be a whole number from ", least, " to ",
                   most, ", not ", Quote(Text(flag))));
}

absl::StatusOr<double> Args::Number(std::string_view flag, double absent,
                                    double least, double most) const {
  if (!Has(flag)) return absent;
  double value = 0;
  if (absl::SimpleAtod(Text(flag), &value) && value >= least && value <= most)
    return value;
  return absl::InvalidArgumentError(
      absl::StrCat("--", flag, ": must be a number from ", least, " to ", most,
                   ", not ", Quote(Text(flag))));
}

absl::Status Args::Misuse(std::string_view problem) const {
  return absl::InvalidArgumentError(
      absl::StrCat(problem, "\n", Usage(*command_), "See \"pokeround ",
                   command_->name, " --help\"."));
}

std::string Help(const Command& command) {
  const std::vector<Flag> flags = FlagsOf(command);
  int width = 0;
  for (const Flag& flag : flags)
    width = std::max(width, static_cast<int>(Heading(flag).size()));
  std::string text = absl::StrCat(command.summary, ".\n\n", Usage(command));
  if (!command.details.empty()) absl::StrAppend(&text, "\n", command.details);
  text += "\nFlags:\n";
  for (const Flag& flag : flags) {
    absl::StrAppendFormat(&text, "  %-*s  %s\n", width, Heading(flag),
                          flag.help);
  }
  return text;
}

std::string Suggestion(std::string_view word,
                       std::span<const std::string_view> names,
                       std::string_view prefix) {
  constexpr size_t kMostSlips = 2;
  const auto distance = [word](std::string_view name) {
    return name.starts_with(word) ? 1 : EditDistance(word, name);
  };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  if (word.empty() || nearest == names.end() || distance(*nearest) > kMostSlips)
    return "";
  return absl::StrCat("; did you mean \"", prefix, *nearest, "\"?");
}

std::string InputPath(std::string_view operand) {
  return std::string(operand == "-" ? kStandardInput : operand);
}

void Print(std::string_view text) {
  absl::FPrintF(output_is_taken ? stderr : stdout, "%s", text);
}

void PrintToStandardError() { output_is_taken = true; }

void Warn(std::string_view text) {
  absl::FPrintF(stderr, "pokeround: warning: %s\n", text);
}

}  // namespace pokeround::cli
