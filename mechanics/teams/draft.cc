#include "mechanics/teams/draft.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/hidden_power.h"
#include "util/text.h"

namespace pokeround::internal {
namespace {

constexpr size_t kMaxNameBytes = 200;
constexpr int kMaxStatPoints = 32;

bool NamesGigantamax(std::string_view species) {
  return ToId(species).ends_with("gmax");
}

std::string WithoutGigantamax(std::string_view species) {
  if (!NamesGigantamax(species)) return std::string(species);
  return std::string(absl::StripSuffix(ToId(species), "gmax"));
}

// Resolves one set. After an error it goes on with defaults, and reports the
// first.
class SetResolver {
 public:
  SetResolver(const Dex& dex, const SetDraft& draft, const TeamOptions& options,
              std::vector<std::string>& warnings)
      : dex_(dex), draft_(draft), options_(options), warnings_(warnings) {}

  absl::StatusOr<PokemonSet> Run() {
    set_.species = Existing(draft_.species, LookupSpecies(draft_.species.text));
    if (!status_.ok()) return status_;
    if (!IsBlank(draft_.item))
      set_.item = Existing(draft_.item, Lookup<Item>(draft_.item.text));
    ResolveAbility();
    if (!options_.keep_battle_formes) LeaveBattleForme();
    ResolveGender();
    ResolveTraining();
    ResolveMoves();
    ResolveTypes();
    set_.dynamax_level =
        Number(draft_.dynamax_level, "the Dynamax level", 0, 10, 10);
    set_.gigantamax =
        Yes(draft_.gigantamax) || NamesGigantamax(draft_.species.text);
    if (!status_.ok()) return status_;
    return set_;
  }

 private:
  static bool IsBlank(const Written& field) {
    return field.text.empty() || field.text == "-";
  }

  template <typename... Pieces>
  void Fail(const Written& field, const Pieces&... cause) {
    status_.Update(ErrorAt(field.place, cause...));
  }

  template <typename... Pieces>
  void Warn(const Written& field, const Pieces&... cause) {
    warnings_.push_back(absl::StrCat(field.place, ": ", cause...));
  }

  template <typename T>
  T Known(const Written& field, const absl::StatusOr<T>& found) {
    if (!found.ok()) Fail(field, found.status().message());
    return found.value_or(T{});
  }

  template <typename T>
  T Existing(const Written& field, const absl::StatusOr<T>& found) {
    const T value = Known(field, found);
    if (value != T::kNone && !dex_[value].exists) {
      Fail(field, NameOf(value), " is not in ", NameOf(dex_.game),
           "; is this the right format?");
    }
    return value;
  }

  int Number(const Written& field, std::string_view what, int least, int most,
             int absent) {
    int value = absent;
    if (field.text.empty()) return absent;
    if (absl::SimpleAtoi(field.text, &value) && value >= least && value <= most)
      return value;
    Fail(field, what, " must be a whole number from ", least, " to ", most,
         ", not ", Quote(field.text));
    return absent;
  }

  bool Yes(const Written& field) {
    bool value = false;
    if (!field.text.empty() && !absl::SimpleAtob(field.text, &value)) {
      Fail(field, "expected Yes or No, not ", Quote(field.text));
    }
    return value;
  }

  const SpeciesData& species() const { return dex_[set_.species]; }

  void ResolveAbility() {
    if (dex_.generation < 3) return;
    const Written& field = draft_.ability;
    const std::string id = ToId(field.text);
    set_.ability = species().abilities[0];
    if (IsBlank(field)) return;
    // The team builder packs an ability as its place among the species' own.
    if (const size_t place = std::string_view("01hs").find(id);
        id.size() == 1 && place != std::string_view::npos) {
      set_.ability =
          id == "s" ? species().special_ability : species().abilities[place];
      if (set_.ability != Ability::kNone) return;
      Fail(field, NameOf(set_.species), " has no ",
           id == "h"   ? "hidden"
           : id == "s" ? "special"
                       : "second",
           " ability in ", NameOf(dex_.game), "; write the ability's name");
    } else if (id != "asone" && id != "embodyaspect") {
      set_.ability = Existing(field, Lookup<Ability>(field.text));
    } else if (!IdOf(set_.ability).starts_with(id)) {
      Fail(field, Quote(field.text), " has several kinds and ",
           NameOf(set_.species),
           " has none of them; write one in full, such as ",
           Quote(NameOf(id == "asone" ? Ability::kAsOneGlastrier
                                      : Ability::kEmbodyAspectTeal)));
    }
  }

  void LeaveBattleForme() {
    const Species written = set_.species;
    const Item needed = species().required_item;
    if (species().battle_only_from == Species::kNone) return;
    while (species().battle_only_from != Species::kNone)
      set_.species = species().battle_only_from;
    if (std::ranges::count(species().abilities, set_.ability) == 0 &&
        set_.ability != species().special_ability)
      set_.ability = species().abilities[0];
    if (needed != Item::kNone && needed != set_.item) {
      Warn(draft_.species, "without ", NameOf(needed), ", ", NameOf(written),
           " stays ", NameOf(set_.species));
    }
  }

  void ResolveGender() {
    const Written& field = draft_.gender;
    set_.gender = field.text.empty() ? Gender::kMale
                                     : Known(field, Lookup<Gender>(field.text));
    set_.blank_gender = field.text.empty() && !species().fixed_gender;
    if (!species().fixed_gender || set_.gender == species().gender) return;
    set_.gender = species().gender;
    if (field.text.empty()) return;
    Warn(field, NameOf(set_.species), " is always ",
         set_.gender == Gender::kNone
             ? "genderless"
             : absl::AsciiStrToLower(NameOf(set_.gender)),
         ", so the gender ", Quote(field.text), " was skipped");
  }

  void ResolveTraining() {
    Training& training = set_.training;
    training.level =
        Number(draft_.level, "the level", 1, 100, options_.default_level);
    if (!draft_.nature.text.empty()) {
      training.nature =
          Known(draft_.nature, Lookup<Nature>(draft_.nature.text));
    }
    for (Stat stat : kSixStats) {
      training.evs[stat] =
          dex_.game == Game::kChampions
              ? Number(draft_.evs[stat], "stat points in Champions", 0,
                       kMaxStatPoints, 0)
              : Number(draft_.evs[stat], "an EV", 0, 255, 0);
      training.ivs[stat] = Number(draft_.ivs[stat], "an IV", 0, 31, 31);
    }
    if (dex_.generation >= 3 || !options_.full_game_boy_evs) return;
    if (std::ranges::all_of(draft_.evs.values, IsBlank))
      std::ranges::fill(training.evs.values, 252);
    if (dex_.generation == 1)
      training.evs[Stat::kSpd] = training.evs[Stat::kSpa];
  }

  void ResolveMoves() {
    int count = 0;
    for (const Written& field : draft_.moves) {
      const std::string id = ToId(field.text);
      if (IsBlank(field) || id == "none" || id == "nomove") continue;
      if (absl::StrContains(field.text, '/'))
        Fail(field, Quote(field.text), " offers several moves; keep one");
      const std::optional<std::string> type = HiddenPowerSuffix(field.text);
      const Move move =
          Existing(field, type ? Move::kHiddenPower : Lookup<Move>(field.text));
      if (count == kMaxMoves)
        Fail(field, "a fifth move for ", NameOf(set_.species), "; remove one");
      if (!status_.ok()) return;
      if (std::ranges::count(set_.moves, move) > 0)
        Warn(field, NameOf(set_.species), " has ", NameOf(move), " twice");
      if (type && typed_move_.text.empty()) typed_move_ = {*type, field.place};
      set_.moves[count++] = move;
    }
    if (count == 0 && options_.require_moves) {
      Fail(draft_.species, NameOf(set_.species),
           " has no moves; give it one to four");
    }
    const bool unhappy = draft_.moves_imply_training &&
                         std::ranges::count(set_.moves, Move::kFrustration) > 0;
    set_.happiness =
        Number(draft_.happiness, "happiness", 0, 255, unhappy ? 0 : 255);
  }

  Type HiddenPower(const Written& field) {
    const Type type = Known(field, Lookup<Type>(field.text));
    if (UsualHiddenPowerIvs(dex_, type)) return type;
    Fail(field, "Hidden Power cannot be of the type ", Quote(field.text));
    return Type::kDark;
  }

  void ResolveTypes() {
    set_.hidden_power_type = HiddenPowerType(dex_, set_.training.ivs);
    if (!typed_move_.text.empty()) {
      set_.hidden_power_type = HiddenPower(typed_move_);
      const bool has_ivs = std::ranges::any_of(
          draft_.ivs.values,
          [](const Written& iv) { return !iv.text.empty(); });
      if (draft_.moves_imply_training && !has_ivs)
        set_.training.ivs = *UsualHiddenPowerIvs(dex_, set_.hidden_power_type);
    }
    if (!draft_.hidden_power_type.text.empty())
      set_.hidden_power_type = HiddenPower(draft_.hidden_power_type);

    const Written& tera = draft_.tera_type;
    set_.tera_type = species().required_tera_type != Type::kNone
                         ? species().required_tera_type
                         : species().types[0];
    if (tera.text.empty() || ToId(tera.text) == "none") return;
    set_.tera_type = Known(tera, Lookup<Type>(tera.text));
    if (set_.tera_type == Type::kTypeless)
      Fail(tera, Quote(tera.text), " is not a Tera type");
  }

  const Dex& dex_;
  const SetDraft& draft_;
  const TeamOptions& options_;
  std::vector<std::string>& warnings_;
  Written typed_move_;  // The type in the name of a Hidden Power.
  PokemonSet set_;
  absl::Status status_;
};

}  // namespace

absl::StatusOr<Species> LookupSpecies(std::string_view text) {
  return Lookup<Species>(WithoutGigantamax(text));
}

std::optional<Species> FindSpecies(std::string_view text) {
  return FindName<Species>(WithoutGigantamax(text));
}

std::optional<std::string> HiddenPowerSuffix(std::string_view move) {
  const std::string id = ToId(move);
  std::string_view type = id;
  if (!absl::ConsumePrefix(&type, "hiddenpower") &&
      !absl::ConsumePrefix(&type, "hp")) {
    return std::nullopt;
  }
  type = type.substr(
      0, type.find_first_of("0123456789"));  // Showdown may add the power.
  if (type.empty()) return std::nullopt;
  return std::string(type);
}

absl::StatusOr<NamedTeam> Resolve(const Dex& dex, const TeamDraft& draft,
                                  const TeamOptions& options) {
  if (options.default_level < 1 || options.default_level > 100) {
    return absl::InvalidArgumentError(
        "the default level must be from 1 to 100");
  }
  if (draft.sets.empty()) {
    return absl::InvalidArgumentError(
        "no Pokémon found; expected a team as Showdown exports it");
  }
  if (draft.name.size() > kMaxNameBytes)
    return ErrorAt("name", "over ", kMaxNameBytes, " bytes");
  NamedTeam result = {.name = AsName(draft.name), .warnings = draft.warnings};
  for (const SetDraft& written : draft.sets) {
    if (written.species.text.empty())
      return ErrorAt(written.species.place, "the species is missing");
    const absl::StatusOr<PokemonSet> set =
        SetResolver(dex, written, options, result.warnings).Run();
    if (!set.ok()) return set.status();
    if (result.team.size == kMaxTeamSize) {
      return ErrorAt(written.species.place,
                     "a seventh Pokémon; a team has at most six");
    }
    if (written.nickname.text.size() > kMaxNameBytes) {
      return ErrorAt(written.nickname.place, "the nickname is over ",
                     kMaxNameBytes, " bytes");
    }
    result.nicknames[result.team.size] = AsName(written.nickname.text);
    bool& shiny = result.shiny[result.team.size];
    if (!absl::SimpleAtob(written.shiny.text, &shiny)) shiny = false;
    result.team.members[result.team.size++] = *set;
  }
  return result;
}

}  // namespace pokeround::internal
