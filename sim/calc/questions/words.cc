#include "sim/calc/questions/words.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/draft.h"
#include "util/edit_distance.h"
#include "util/text.h"

namespace pokeround::calc::internal {
namespace {

using pokeround::internal::FindName;
using pokeround::internal::Nicknames;

constexpr size_t kMaxBytes = 2000, kMaxWords = 100, kLongestName = 5;

bool IsOneOf(std::string_view word, std::string_view choices) {
  return std::ranges::count(
             std::vector<std::string_view>(absl::StrSplit(choices, '|')),
             word) > 0;
}

std::optional<Stat> StatNamed(std::string_view text) {
  if (IsOneOf(ToId(text), "spc|special|satk")) return Stat::kSpa;
  return ToId(text) == "sdef" ? Stat::kSpd : FindName<Stat>(text);
}

// "252+Atk" becomes "252+" and "Atk".
void AddWord(std::string_view word, std::vector<std::string>& words) {
  const size_t letter =
      std::ranges::find_if(word, absl::ascii_isalpha) - word.begin();
  const size_t digit =
      std::ranges::find_if(word, absl::ascii_isdigit) - word.begin();
  if (digit < letter && letter < word.size() &&
      (StatNamed(word.substr(letter)) ||
       IsOneOf(ToId(word.substr(letter)), "iv|ivs|kg"))) {
    words.emplace_back(word.substr(0, letter));
    return AddWord(word.substr(letter), words);
  }
  if (digit < word.size() &&
      IsOneOf(ToId(word.substr(0, digit)), "l|lv|lvl|level|x")) {
    words.emplace_back(word.substr(0, digit));
    words.emplace_back(word.substr(digit));
    return;
  }
  words.emplace_back(word);
}

Meanings MeaningsOf(const std::string& text, Nicknames nicknames) {
  Meanings found = {.text = text};
  const std::string id = ToId(text);
  found.species = FindName<Species>(absl::StripSuffix(id, "gmax"), nicknames);
  found.item = FindName<Item>(id, nicknames);
  found.ability = FindName<Ability>(id, nicknames);
  found.move = FindName<Move>(id, nicknames);
  if (const auto type = pokeround::internal::HiddenPowerSuffix(text);
      type && FindName<Type>(*type))
    found.move = Move::kHiddenPower;
  if (absl::StartsWithIgnoreCase(text, "z-") && !found.move)
    found.move = FindName<Move>(text.substr(2), nicknames);
  found.nature = FindName<Nature>(id);
  found.status = FindName<Status>(id == "para" || id == "parad" ? "par" : id);
  // "TR" and "Rocks" are short for conditions as well as for their moves.
  const std::string_view condition = found.move          ? IdOf(*found.move)
                                     : id == "protected" ? "protect"
                                                         : std::string_view(id);
  found.weather = FindName<Weather>(condition);
  found.terrain = FindName<Terrain>(condition);
  found.room = FindName<FieldCondition>(condition);
  found.side_condition = FindName<SideCondition>(condition);
  found.volatile_status = FindName<Volatile>(condition);
  return found;
}

// Leaves the name nearest to `id` in `best`.
template <typename T>
void FindNearer(std::string_view id,
                std::pair<size_t, std::string_view>& best) {
  const EditDistanceFrom slips(id);
  for (int i = 1; i < kCapacityOf<T>; ++i) {
    const auto value = static_cast<T>(i);
    const std::string_view name = NameOf(value);
    if (name.empty()) break;
    const size_t too_far = std::min(best.first, id.size() / 2 + 1);
    // In the long lists, a name and its id are one word.
    const size_t distance =
        pokeround::internal::AnyOf<T, Species, Move, Ability, Item>
            ? slips.To(IdOf(value), too_far)
            : slips.To(ToId(name), too_far);
    if (distance < too_far) best = {distance, name};
  }
}

}  // namespace

bool IsLink(std::string_view word) {
  return IsOneOf(word, "@|&|+|-") ||
         IsOneOf(ToId(word),
                 "a|an|after|and|at|behind|holding|in|on|the|through|under|"
                 "with|using|uses|then");
}

absl::StatusOr<Words> Words::Split(std::string_view text) {
  const absl::Status too_long =
      absl::InvalidArgumentError("the description is too long");
  if (text.size() > kMaxBytes) return too_long;
  const std::string plain = absl::StrReplaceAll(
      AsName(text),
      {{"−", "-"}, {"–", "-"}, {"’", "'"}, {"×", "x"}, {"=", " = "}});
  Words split;
  for (const std::string_view word :
       absl::StrSplit(plain, absl::ByAnyChar(" /,"), absl::SkipEmpty())) {
    if (ToId(word).empty() && !IsLink(word) && word != "=")
      return absl::InvalidArgumentError("unknown name " + Quote(word));
    AddWord(word, split.words_);
  }
  if (split.words_.size() > kMaxWords) return too_long;
  return split;
}

std::string Words::Id(size_t ahead) const { return ToId(Word(ahead)); }

std::optional<int> Words::Number(size_t ahead) const {
  int value = 0;
  return absl::SimpleAtoi(Word(ahead), &value) ? std::optional(value)
                                               : std::nullopt;
}

std::optional<int> Words::Take(std::string_view pattern) {
  size_t ahead = 0;
  int number = 0;
  for (const std::string_view part : absl::StrSplit(pattern, ' ')) {
    if (part == "#") {
      if (!Number(ahead) || !absl::ascii_isdigit(Word(ahead)[0]))
        return std::nullopt;
      number = *Number(ahead);
    } else if (part == "=" ? Word(ahead) != part : !IsOneOf(Id(ahead), part)) {
      return std::nullopt;
    }
    ++ahead;
  }
  Skip(ahead);
  return number;
}

std::optional<Stat> Words::TakeStat() {
  // "Speed Boost" and "Defense Curl" are names of their own.
  if (Name().length > 1 && Name().move != Move::kHiddenPower)
    return std::nullopt;
  for (const size_t count : {2, 1}) {
    if (at_ + count > words_.size() || Id(count - 1).empty()) continue;
    if (const std::optional<Stat> stat = StatNamed(Phrase(at_, count))) {
      Skip(count);
      return stat;
    }
  }
  return std::nullopt;
}

std::string Words::Phrase(size_t first, size_t count) const {
  return absl::StrJoin(std::span(words_).subspan(first, count), " ");
}

Meanings Words::NameAt(size_t first, size_t longest) const {
  // Punctuation and signs end a name: "Porygon +2" is no Porygon2.
  size_t most = 0;
  while (most < longest && first + most < words_.size()) {
    const std::string& word = words_[first + most];
    if (ToId(word).empty() || word[0] == '+' || word[0] == '-' ||
        word == "(M)" || word == "(F)")
      break;
    ++most;
  }
  for (size_t count = most; count > 0; --count) {
    const std::string& last = words_[first + count - 1];
    // So that "a Raichu" is not the Alolan one.
    const bool loose = !IsLink(words_[first]) && !IsLink(last) &&
                       !absl::ascii_isdigit(last[0]);
    for (const Nicknames nicknames : {Nicknames::kNot, Nicknames::kToo}) {
      if (nicknames == Nicknames::kToo && !loose) break;
      Meanings found = MeaningsOf(Phrase(first, count), nicknames);
      found.length = count;
      if (found.any()) return found;
    }
  }
  return {};
}

Meanings Words::Name() const {
  Meanings found = NameAt(at_, kLongestName);
  // In "Arceus Fire Blast" and "Ogerpon Wellspring Mask" the next name needs
  // it.
  if (found.species && found.length > 1 &&
      NameAt(at_ + found.length - 1, kLongestName).length > 1) {
    if (Meanings shorter = NameAt(at_, found.length - 1); shorter.species)
      return shorter;
  }
  return found;
}

// The slip may be in a name that began with the word before, or goes on.
absl::Status Words::Unknown(bool expects_move) const {
  if (expects_move) {
    size_t count = 1;
    while (!Word(count).empty() && !IsLink(Word(count))) ++count;
    return Lookup<Move>(done() ? "" : Phrase(at_, count)).status();
  }
  std::pair<size_t, std::string_view> best = {kLongestName, ""};
  std::string meant(Word());
  for (const size_t first : {at_ - std::min<size_t>(at_, 1), at_}) {
    for (size_t end = std::min(at_ + 3, words_.size()); end > at_; --end) {
      const std::string phrase = Phrase(first, end - first), id = ToId(phrase);
      const size_t before = best.first;
      FindNearer<Species>(id, best);
      FindNearer<Item>(id, best);
      FindNearer<Ability>(id, best);
      FindNearer<Nature>(id, best);
      FindNearer<Weather>(id, best);
      FindNearer<Terrain>(id, best);
      FindNearer<SideCondition>(id, best);
      FindNearer<FieldCondition>(id, best);
      FindNearer<Volatile>(id, best);
      FindNearer<Move>(id, best);
      if (best.first < before) meant = phrase;
    }
  }
  // A sound name with a stray word after it is no slip in that name.
  if (best.second.empty() ||
      (at_ > 0 && ToId(best.second) == ToId(words_[at_ - 1])))
    return absl::InvalidArgumentError("unknown name " + Quote(Word()));
  return absl::InvalidArgumentError(absl::StrCat(
      "unknown name ", Quote(meant), "; did you mean \"", best.second, "\"?"));
}

}  // namespace pokeround::calc::internal
