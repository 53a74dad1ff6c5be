#include "sim/follow/vocabulary.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/base/no_destructor.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "mechanics/dex/names.h"

namespace pokeround::follow::internal {
namespace {

constexpr size_t kLongestName = 48;

using Dictionary = absl::flat_hash_map<std::string, Meanings>;

template <typename T, typename Field>
void AddAll(Dictionary& words, Field Meanings::* field, int first = 1) {
  for (int i = first; i < kCountOf<T>; ++i) {
    const auto id = static_cast<T>(i);
    words[IdOf(id)].*field = id;
    words[ToId(NameOf(id))].*field = id;
  }
}

Dictionary MakeDictionary() {
  Dictionary words;
  AddAll<Species>(words, &Meanings::species);
  AddAll<Move>(words, &Meanings::move);
  AddAll<Ability>(words, &Meanings::ability);
  AddAll<Item>(words, &Meanings::item);
  AddAll<Type>(words, &Meanings::type);
  AddAll<Stat>(words, &Meanings::stat, 0);
  AddAll<Status>(words, &Meanings::condition);
  AddAll<Volatile>(words, &Meanings::condition);
  AddAll<SlotCondition>(words, &Meanings::condition);
  AddAll<SideCondition>(words, &Meanings::condition);
  AddAll<FieldCondition>(words, &Meanings::condition);
  AddAll<Weather>(words, &Meanings::condition);
  AddAll<Terrain>(words, &Meanings::condition);
  words.erase("");  // The type "???".
  words["snow"].condition = Weather::kSnow;
  words["recharge"].condition = Volatile::kMustRecharge;
  words["recoil"].condition = Rule::kRecoil;
  words["drain"].condition = Rule::kDrain;
  words["vicegrip"].move = Move::kViseGrip;
  return words;
}

template <typename T>
T Named(T Meanings::* field, std::string_view name) {
  const T known = MeaningsOf(name).*field;
  if (known != T::kNone || name.empty() || name.size() > kLongestName)
    return known;
  return pokeround::internal::FindName<T>(name).value_or(T::kNone);
}

}  // namespace

Effect Meanings::Likeliest() const {
  if (move != Move::kNone) return move;
  // Desolate Land is a weather too.
  if (condition.Is(EffectKind::kWeather)) return condition;
  if (ability != Ability::kNone) return ability;
  if (item != Item::kNone) return item;
  return condition;
}

const Meanings& MeaningsOf(std::string_view name) {
  static const absl::NoDestructor<Dictionary> kWords(MakeDictionary());
  static constexpr Meanings kUnknown;
  if (name.size() > kLongestName) return kUnknown;
  std::array<char, kLongestName> id;
  size_t size = 0;
  for (const char c : name) {
    if (absl::ascii_isalnum(c)) id[size++] = absl::ascii_tolower(c);
  }
  const auto found = kWords->find(std::string_view(id.data(), size));
  return found == kWords->end() ? kUnknown : found->second;
}

Species SpeciesNamed(std::string_view name) {
  return Named(&Meanings::species, name);
}
Ability AbilityNamed(std::string_view name) {
  return Named(&Meanings::ability, name);
}
Item ItemNamed(std::string_view name) { return Named(&Meanings::item, name); }
Move MoveNamed(std::string_view name) {
  if (name.starts_with("Hidden Power") || name.starts_with("hiddenpower"))
    return Move::kHiddenPower;
  return Named(&Meanings::move, name);
}

std::optional<Details> ReadDetails(std::string_view text,
                                   std::string_view nickname) {
  Details details;
  for (std::string_view part : absl::StrSplit(text, ',')) {
    part = absl::StripAsciiWhitespace(part);
    int level = 0;
    if (details.species == Species::kNone) {
      details.veiled = absl::ConsumeSuffix(&part, "-*");
      details.nicknamed = !part.starts_with(nickname);
      details.species = SpeciesNamed(part);
      if (details.species == Species::kNone) return std::nullopt;
    } else if (part == "M" || part == "F") {
      details.gender = part == "M" ? Gender::kMale : Gender::kFemale;
    } else if (absl::ConsumePrefix(&part, "tera:")) {
      details.tera = MeaningsOf(part).type;
      if (details.tera == Type::kNone) return std::nullopt;
    } else if (absl::ConsumePrefix(&part, "L")) {
      if (!absl::SimpleAtoi(part, &level) || level < 1 || level > 100)
        return std::nullopt;
      details.level = level;
    }
  }
  return details;
}

std::optional<Health> ReadHealth(std::string_view text) {
  constexpr int kMostHp = 9999;
  Health health;
  const size_t space = text.find(' ');
  std::string_view number = text.substr(0, space);
  if (number == "0") return health;
  if (space != text.npos && text.substr(space) != " fnt") {
    const Effect status = MeaningsOf(text.substr(space)).condition;
    if (!status.Is(EffectKind::kStatus)) return std::nullopt;
    health.status = status.as<Status>();
  }
  if (number.ends_with('g') || number.ends_with('y') || number.ends_with('r')) {
    health.colour = number.back();
    number.remove_suffix(1);
  }
  const size_t slash = number.find('/');
  int hp = 0, scale = 0;
  if (slash == number.npos || !absl::SimpleAtoi(number.substr(0, slash), &hp) ||
      !absl::SimpleAtoi(number.substr(slash + 1), &scale) || hp < 0 ||
      hp > scale || scale < 1 || scale > kMostHp) {
    return std::nullopt;
  }
  if (hp == 0) return Health();
  health.hp = hp;
  health.scale = scale;
  return health;
}

Name Nicknames::Number(int side, std::string_view name) {
  constexpr size_t kMostNames = 32;
  std::vector<std::string>& names = names_[side];
  const size_t place = std::ranges::find(names, name) - names.begin();
  if (place == kMostNames) return 0;
  if (place == names.size()) names.emplace_back(name);
  return static_cast<Name>(place + 1);
}

}  // namespace pokeround::follow::internal
