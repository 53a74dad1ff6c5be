#include "mechanics/dex/names.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <span>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "mechanics/dex/added_names.h"
#include "util/edit_distance.h"
#include "util/text.h"

namespace pokeround {
namespace {

using internal::AddedNames;
using Spelling = AddedNames::Spelling;

struct Alias {
  template <typename T>
  constexpr Alias(std::string_view id, T value)
      : id(id), index(static_cast<size_t>(value)) {}

  std::string_view id;
  size_t index;
};

// A short name that players use on Showdown. Unlike an Alias, it gives way to
// a name that a plugin adds.
struct Nickname {
  std::string_view id, full_id;
};

// All that is known of one enum's names. `spellings` is indexed by the enum.
struct Vocabulary {
  std::string_view noun;
  std::span<const Spelling> spellings;
  std::span<const Alias> aliases = {};
  std::span<const Nickname> nicknames = {};  // In order of id.
  std::span<const Spelling> added = {};      // Their values follow the others'.
  // The long lists are in order of id, but for the latest additions.
  size_t in_order = 0;
};

template <typename T>
constinit AddedNames added_names(kCapacityOf<T> - kCountOf<T>);

#include "mechanics/dex/data/aliases.inc"
#include "mechanics/dex/names.inc"

constexpr Spelling kTypeNames[] = {
    {"", ""},
    {"bug", "Bug"},
    {"dark", "Dark"},
    {"dragon", "Dragon"},
    {"electric", "Electric"},
    {"fairy", "Fairy"},
    {"fighting", "Fighting"},
    {"fire", "Fire"},
    {"flying", "Flying"},
    {"ghost", "Ghost"},
    {"grass", "Grass"},
    {"ground", "Ground"},
    {"ice", "Ice"},
    {"normal", "Normal"},
    {"poison", "Poison"},
    {"psychic", "Psychic"},
    {"rock", "Rock"},
    {"steel", "Steel"},
    {"stellar", "Stellar"},
    {"water", "Water"},
    {"typeless", "???"},
};
static_assert(std::size(kTypeNames) == kCountOf<Type>);

constexpr Spelling kStatNames[] = {
    {"hp", "HP"},
    {"atk", "Attack"},
    {"def", "Defense"},
    {"spa", "Sp. Atk"},
    {"spd", "Sp. Def"},
    {"spe", "Speed"},
    {"accuracy", "Accuracy"},
    {"evasion", "Evasion"},
};
static_assert(std::size(kStatNames) == kCountOf<Stat>);

constexpr Spelling kGenderNames[] = {{"", ""}, {"m", "Male"}, {"f", "Female"}};
constexpr Spelling kCategoryNames[] = {
    {"status", "Status"}, {"physical", "Physical"}, {"special", "Special"}};
constexpr Spelling kGameNames[] = {
    {"", ""},          {"gen1", "Gen 1"},          {"gen2", "Gen 2"},
    {"gen3", "Gen 3"}, {"gen4", "Gen 4"},          {"gen5", "Gen 5"},
    {"gen6", "Gen 6"}, {"gen7", "Gen 7"},          {"gen8", "Gen 8"},
    {"gen9", "Gen 9"}, {"champions", "Champions"},
};

// Default formes under the longer names that the calculator and the games use.
constexpr Alias kSpeciesAliases[] = {
    {"aegislashshield", Species::kAegislash},
    {"basculegionm", Species::kBasculegion},
    {"enamorusincarnate", Species::kEnamorus},
    {"gastrodonwest", Species::kGastrodon},
    {"giratinaaltered", Species::kGiratina},
    {"indeedeem", Species::kIndeedee},
    {"landorusincarnate", Species::kLandorus},
    {"lycanrocmidday", Species::kLycanroc},
    {"mausholdthree", Species::kMaushold},
    {"meowsticm", Species::kMeowstic},
    {"ogerponteal", Species::kOgerpon},
    {"oinkolognem", Species::kOinkologne},
    {"tatsugiricurly", Species::kTatsugiri},
    {"thundurusincarnate", Species::kThundurus},
    {"tornadusincarnate", Species::kTornadus},
    {"toxtricityamped", Species::kToxtricity},
    {"urshifusinglestrike", Species::kUrshifu},
    {"zygarde50", Species::kZygarde},
};
// Spellings of earlier games.
constexpr Alias kMoveAliases[] = {
    {"faintattack", Move::kFeintAttack},
    {"hijumpkick", Move::kHighJumpKick},
    {"smellingsalt", Move::kSmellingSalts},
    {"vicegrip", Move::kViseGrip},
};
constexpr Alias kAbilityAliases[] = {{"noability", Ability::kNone},
                                     {"none", Ability::kNone}};
constexpr Alias kItemAliases[] = {{"noitem", Item::kNone},
                                  {"none", Item::kNone}};
constexpr Alias kStatAliases[] = {
    {"defence", Stat::kDef},         {"specialattack", Stat::kSpa},
    {"specialdefense", Stat::kSpd},  {"specialdefence", Stat::kSpd},
    {"evasiveness", Stat::kEvasion},
};
constexpr Alias kGenderAliases[] = {{"n", Gender::kNone},
                                    {"genderless", Gender::kNone},
                                    {"none", Gender::kNone}};
constexpr Alias kStatusAliases[] = {
    {"burned", Status::kBurn},         {"burnt", Status::kBurn},
    {"frozen", Status::kFreeze},       {"paralyzed", Status::kParalysis},
    {"paralysed", Status::kParalysis}, {"poisoned", Status::kPoison},
    {"asleep", Status::kSleep},        {"badlypoisoned", Status::kToxic},
    {"healthy", Status::kNone},        {"none", Status::kNone},
};
constexpr Alias kVolatileAliases[] = {{"confused", Volatile::kConfusion},
                                      {"infatuation", Volatile::kAttract}};
constexpr Alias kWeatherAliases[] = {{"harshsunshine", Weather::kHarshSun},
                                     {"none", Weather::kNone}};
constexpr Alias kTerrainAliases[] = {
    {"electric", Terrain::kElectric}, {"grassy", Terrain::kGrassy},
    {"misty", Terrain::kMisty},       {"psychic", Terrain::kPsychic},
    {"none", Terrain::kNone},
};

constexpr Vocabulary VocabularyOf(Species) {
  return {"species", kSpeciesNames, kSpeciesAliases, kSpeciesNicknames};
}
constexpr Vocabulary VocabularyOf(Move) {
  return {"move", kMoveNames, kMoveAliases, kMoveNicknames};
}
constexpr Vocabulary VocabularyOf(Ability) {
  return {"ability", kAbilityNames, kAbilityAliases, kAbilityNicknames};
}
constexpr Vocabulary VocabularyOf(Item) {
  return {"item", kItemNames, kItemAliases, kItemNicknames};
}
constexpr Vocabulary VocabularyOf(Nature) { return {"nature", kNatureNames}; }
constexpr Vocabulary VocabularyOf(Type) { return {"type", kTypeNames}; }
constexpr Vocabulary VocabularyOf(Stat) {
  return {"stat", kStatNames, kStatAliases};
}
constexpr Vocabulary VocabularyOf(Gender) {
  return {"gender", kGenderNames, kGenderAliases};
}
constexpr Vocabulary VocabularyOf(Category) {
  return {"category", kCategoryNames};
}
constexpr Vocabulary VocabularyOf(Game) { return {"game", kGameNames}; }
constexpr Vocabulary VocabularyOf(Status) {
  return {"status", kStatusNames, kStatusAliases};
}
constexpr Vocabulary VocabularyOf(Volatile) {
  return {"volatile condition", kVolatileNames, kVolatileAliases};
}
constexpr Vocabulary VocabularyOf(SlotCondition) {
  return {"slot condition", kSlotConditionNames};
}
constexpr Vocabulary VocabularyOf(SideCondition) {
  return {"side condition", kSideConditionNames};
}
constexpr Vocabulary VocabularyOf(FieldCondition) {
  return {"field condition", kFieldConditionNames};
}
constexpr Vocabulary VocabularyOf(Weather) {
  return {"weather", kWeatherNames, kWeatherAliases};
}
constexpr Vocabulary VocabularyOf(Terrain) {
  return {"terrain", kTerrainNames, kTerrainAliases};
}

template <typename T>
Spelling SpellingOf(T value) {
  const std::span<const Spelling> spellings = VocabularyOf(value).spellings;
  const auto index = static_cast<size_t>(value);
  if (index < spellings.size()) return spellings[index];
  if constexpr (internal::Extensible<T>)
    return added_names<T>[index - spellings.size()];
  return {};
}

template <typename Entry>
const Entry* Halving(std::span<const Entry> sorted, std::string_view id) {
  const auto found = std::ranges::lower_bound(sorted, id, {}, &Entry::id);
  return found != sorted.end() && found->id == id ? &*found : nullptr;
}

// The first letter rules most names out, without the cost of their ids.
bool HasId(std::string_view name, std::string_view id) {
  if (name.empty() ||
      (absl::ascii_isalnum(name[0]) && absl::ascii_tolower(name[0]) != id[0]))
    return false;
  return ToId(name) == id;
}

std::optional<size_t> Find(const Vocabulary& vocabulary,
                           std::string_view text) {
  const std::span<const Spelling> all = vocabulary.spellings;
  if (text.empty()) return std::nullopt;
  const std::string id = ToId(text);
  if (const Spelling* found =
          !id.empty() ? Halving(all.first(vocabulary.in_order), id) : nullptr)
    return found - all.data();
  for (const Alias& alias : vocabulary.aliases) {
    if (alias.id == id) return alias.index;
  }
  for (size_t i = 0; i < vocabulary.added.size(); ++i) {
    if (vocabulary.added[i].id == id) return all.size() + i;
  }
  for (size_t i = vocabulary.in_order; i < all.size(); ++i) {
    if (id.empty() ? all[i].name == text
                   : all[i].id == id || HasId(all[i].name, id)) {
      return i;
    }
  }
  return std::nullopt;
}

std::string_view FullId(const Vocabulary& vocabulary, std::string_view id) {
  const Nickname* found = Halving(vocabulary.nicknames, id);
  return found != nullptr ? found->full_id : id;
}

// A forme's word, or its initial, goes before or after its species' name or
// nickname: "Alolan Ninetales", "Mega Zard Y", "Gengar-M".
std::optional<size_t> FindForme(const Vocabulary& vocabulary,
                                std::string_view id) {
  constexpr std::string_view kFormes[][2] = {
      {"alolan", "alola"},   {"galarian", "galar"}, {"hisuian", "hisui"},
      {"paldean", "paldea"}, {"mega", "mega"},      {"primal", "primal"}};
  for (const auto& [adjective, forme] : kFormes) {
    for (const std::string_view word : {adjective, forme, forme.substr(0, 1)}) {
      for (const std::string_view rest :
           {absl::StripPrefix(id, word), absl::StripSuffix(id, word)}) {
        if (rest == id) continue;
        // What follows the species, such as Charizard's Y, follows the forme.
        const size_t shortest =
            id.starts_with(word) && word.size() > 1 ? 2 : rest.size();
        for (size_t length = rest.size();
             length >= std::max<size_t>(2, shortest); --length) {
          const std::string whole =
              absl::StrCat(FullId(vocabulary, rest.substr(0, length)), forme,
                           rest.substr(length));
          if (const auto found = Find(vocabulary, FullId(vocabulary, whole)))
            return found;
        }
      }
    }
  }
  return std::nullopt;
}

template <typename T>
Vocabulary WholeVocabulary() {
  constexpr Vocabulary kBuiltIn = VocabularyOf(T{});
  constexpr size_t kInOrder =
      std::ranges::is_sorted_until(kBuiltIn.spellings, {}, &Spelling::id) -
      kBuiltIn.spellings.begin();
  Vocabulary vocabulary = kBuiltIn;
  if (!vocabulary.nicknames.empty()) vocabulary.in_order = kInOrder;
  if constexpr (internal::Extensible<T>)
    vocabulary.added = added_names<T>.all();
  return vocabulary;
}

// The name that `id` most likely meant, or "" if none is near.
std::string_view Nearest(const Vocabulary& vocabulary, std::string_view id) {
  if (id.empty()) return "";
  const EditDistanceFrom slips(id);
  // In the long lists, a name and its id are one word.
  const bool ids_differ = vocabulary.nicknames.empty();
  std::string_view nearest;
  size_t best = id.size() / 2 + 1;
  for (const auto list : {vocabulary.spellings, vocabulary.added}) {
    for (const Spelling& spelling : list) {
      if (spelling.id.empty()) continue;
      size_t distance = slips.To(spelling.id, best);
      if (ids_differ) distance = slips.To(ToId(spelling.name), distance);
      // A name cut short counts as two slips, however much is missing.
      if (distance > 2 && spelling.id[0] == id[0] &&
          spelling.id.starts_with(id))
        distance = 2;
      if (distance < best) {
        best = distance;
        nearest = spelling.name;
      }
    }
  }
  return nearest;
}

absl::Status Unknown(const Vocabulary& vocabulary, std::string_view text) {
  constexpr size_t kLongestSlip = 60;
  constexpr size_t kLongestList = 30;
  std::string message =
      absl::StrCat("unknown ", vocabulary.noun, " ", Quote(text));
  if (const std::string_view nearest =
          Nearest(vocabulary, ToId(text.substr(0, kLongestSlip)));
      !nearest.empty()) {
    absl::StrAppend(&message, "; did you mean \"", nearest, "\"?");
  } else if (vocabulary.spellings.size() <= kLongestList) {
    std::string_view separator = "; expected one of ";
    for (const Spelling& spelling : vocabulary.spellings) {
      if (!spelling.id.empty())
        absl::StrAppend(&message, std::exchange(separator, ", "), spelling.id);
    }
  }
  return absl::InvalidArgumentError(message);
}

// What the character at the start of `text` stands for in an id, or a space.
char AsAscii(std::string_view text) {
  // The plain letters of U+00C0 to U+00DF, and of their lower case 32 further.
  constexpr std::string_view kUnaccented = "aaaaaa ceeeeiiii nooooo ouuuuy  ";
  if (text[0] == '\xC3' && text.size() > 1 && (text[1] & 0xC0) == 0x80)
    return kUnaccented[text[1] & 0x1F];
  // U+FF01 to U+FF5E are ASCII at full width.
  if (text.size() > 2 &&
      (text.starts_with("\xEF\xBC") || text.starts_with("\xEF\xBD")))
    return static_cast<char>(' ' + ((text[1] & 1) << 6 | (text[2] & 0x3F)));
  return text.starts_with("♀") ? 'f' : text.starts_with("♂") ? 'm' : ' ';
}

}  // namespace

std::string ToId(std::string_view text) {
  std::string id(text.size(), '\0');
  char* end = id.data();
  for (; !text.empty(); text.remove_prefix(1)) {
    const char letter = absl::ascii_isascii(text[0]) ? text[0] : AsAscii(text);
    if (absl::ascii_isalnum(letter)) *end++ = absl::ascii_tolower(letter);
  }
  id.resize(end - id.data());
  return id;
}

template <Named T>
std::string_view NameOf(T value) {
  return SpellingOf(value).name;
}

template <Named T>
std::string_view IdOf(T value) {
  return SpellingOf(value).id;
}

template <Named T>
absl::StatusOr<T> Lookup(std::string_view name) {
  if (const std::optional<T> found = internal::FindName<T>(name)) return *found;
  return Unknown(WholeVocabulary<T>(), name);
}

namespace internal {

template <Named T>
std::optional<T> FindName(std::string_view name, Nicknames nicknames) {
  constexpr size_t kLongerThanAnyNickname = 60;
  const Vocabulary vocabulary = WholeVocabulary<T>();
  std::optional<size_t> index = Find(vocabulary, name);
  if (!index && nicknames == Nicknames::kToo && !vocabulary.nicknames.empty() &&
      name.size() < kLongerThanAnyNickname) {
    const std::string id = ToId(name);
    index = Find(vocabulary, FullId(vocabulary, id));
    if (!index && std::same_as<T, Species>) index = FindForme(vocabulary, id);
  }
  return index ? std::optional(static_cast<T>(*index)) : std::nullopt;
}

template <Extensible T>
absl::StatusOr<T> AddName(std::string_view name) {
  constexpr Vocabulary kBuiltIn = VocabularyOf(T{});
  const absl::StatusOr<int> place = added_names<T>.Add(
      kBuiltIn.noun, name, /*built_in=*/Find(kBuiltIn, name).has_value());
  if (!place.ok()) return place.status();
  return static_cast<T>(kCountOf<T> + *place);
}

template absl::StatusOr<Species> AddName(std::string_view);
template absl::StatusOr<Move> AddName(std::string_view);
template absl::StatusOr<Ability> AddName(std::string_view);
template absl::StatusOr<Item> AddName(std::string_view);
template absl::StatusOr<Volatile> AddName(std::string_view);

}  // namespace internal

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define POKEROUND_INSTANTIATE(T)                                     \
  template std::string_view NameOf(T);                               \
  template std::string_view IdOf(T);                                 \
  template std::optional<T> internal::FindName(std::string_view,     \
                                               internal::Nicknames); \
  template absl::StatusOr<T> Lookup(std::string_view)
// NOLINTEND(bugprone-macro-parentheses)
POKEROUND_INSTANTIATE(Species);
POKEROUND_INSTANTIATE(Move);
POKEROUND_INSTANTIATE(Ability);
POKEROUND_INSTANTIATE(Item);
POKEROUND_INSTANTIATE(Nature);
POKEROUND_INSTANTIATE(Type);
POKEROUND_INSTANTIATE(Stat);
POKEROUND_INSTANTIATE(Gender);
POKEROUND_INSTANTIATE(Category);
POKEROUND_INSTANTIATE(Game);
POKEROUND_INSTANTIATE(Status);
POKEROUND_INSTANTIATE(Volatile);
POKEROUND_INSTANTIATE(SlotCondition);
POKEROUND_INSTANTIATE(SideCondition);
POKEROUND_INSTANTIATE(FieldCondition);
POKEROUND_INSTANTIATE(Weather);
POKEROUND_INSTANTIATE(Terrain);
#undef POKEROUND_INSTANTIATE

}  // namespace pokeround
