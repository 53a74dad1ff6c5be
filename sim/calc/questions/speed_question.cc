#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/names.h"
#include "sim/calc/answers.h"
#include "sim/calc/position.h"
#include "sim/calc/questions/attacks.h"
#include "sim/calc/questions/hints.h"
#include "sim/calc/questions/questions.h"
#include "sim/calc/questions/sentence.h"
#include "sim/calc/words.h"
#include "util/status_macros.h"

namespace pokeround::calc {
namespace internal {
namespace {

using Texts = std::vector<std::string>;

std::array<Texts, 2> SidesOf(const v1::SpeedQuestion& question) {
  std::array<Texts, 2> sides;
  int side = 0;
  for (const std::string& word : question.words()) {
    const auto halves = side == 0 ? SplitAtVersus(word) : std::nullopt;
    if (!halves) {
      sides[side].push_back(word);
      continue;
    }
    if (!halves->first.empty()) sides[0].push_back(halves->first);
    if (!halves->second.empty()) sides[1].push_back(halves->second);
    side = 1;
  }
  if (side == 0 && sides[0].size() == 2)
    sides = {Texts{sides[0][0]}, Texts{sides[0][1]}};
  return sides;
}

absl::StatusOr<v1::SpeedResult> Solve(const Format& format, const Cast& cast) {
  POKEROUND_ASSIGN_OR_RETURN(Scenario scenario, Stage(format, cast));
  EnumSet<int, uint8_t> seats;
  std::vector<NamedUse> named;
  for (int seat = 0; seat < kSeats; ++seat) {
    if (!cast.roles[seat]) continue;
    seats.Add(seat);
    for (const std::string& move : cast.roles[seat]->description.moves)
      named.push_back(
          {.move = move, .use = {.user = seat, .target = seat < 2 ? 2 : 0}});
  }
  POKEROUND_ASSIGN_OR_RETURN(const std::vector<MoveUse> uses,
                             ReadNamedUses(named, scenario));
  return AnswerSpeed(scenario, uses, seats);
}

// "p2a 150, then p1a 142".
std::string GistOf(const v1::SpeedResult& result) {
  std::string text;
  for (int place = 0; const v1::SpeedResult::Mover& mover : result.order()) {
    absl::StrAppend(&text,
                    place == 0               ? ""
                    : place == mover.place() ? ", tied with "
                                             : ", then ",
                    mover.seat(), " at ", mover.speed());
    place = mover.place();
  }
  return text;
}

absl::StatusOr<v1::SpeedResult> Answer(const v1::SpeedQuestion& question) {
  POKEROUND_ASSIGN_OR_RETURN(
      const Format format, ReadFormat(question.format(), question.research()));
  const std::array<Texts, 2> sides = SidesOf(question);
  Cast cast = {.entry = question.entry()};
  std::vector<std::string> notes;
  for (int side = 0; side < 2; ++side) {
    if (sides[side].empty() || std::ssize(sides[side]) > format.slots)
      return absl::InvalidArgumentError(
          "each side needs one Pokémon, or two in a doubles --format");
    for (int seat = 2 * side; const std::string& text : sides[side]) {
      const std::string place = absl::StrCat(kSeatNames[seat], ": ");
      Role& role = cast.roles[seat].emplace(Role{.name = kSeatNames[seat],
                                                 .staged = Stat::kSpe,
                                                 .read = {Stat::kSpe}});
      POKEROUND_ASSIGN_OR_RETURN(
          role.description,
          Under(place, ReadDescription(format, text, nullptr, notes)));
      if (role.description.critical)
        return absl::InvalidArgumentError(
            place + "a critical hit has no part in the order");
      ++seat;
    }
  }
  POKEROUND_ASSIGN_OR_RETURN(cast.conditions,
                             ReadConditions(format, question.field()));
  POKEROUND_ASSIGN_OR_RETURN(v1::SpeedResult result, Solve(format, cast));
  const auto gist = [&](const Cast& other) -> std::optional<std::string> {
    const absl::StatusOr<v1::SpeedResult> solved = Solve(format, other);
    return solved.ok() ? std::optional(GistOf(*solved)) : std::nullopt;
  };
  for (std::string& hint : AllHints(format, cast, GistOf(result), gist))
    notes.push_back(std::move(hint));
  result.mutable_notes()->Add(notes.begin(), notes.end());
  return result;
}

}  // namespace
}  // namespace internal

absl::StatusOr<v1::SpeedResult> Ask(const v1::SpeedQuestion& question) {
  return internal::Answer(question);
}

}  // namespace pokeround::calc
