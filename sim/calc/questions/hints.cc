#include "sim/calc/questions/hints.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mechanics/dex/names.h"

namespace pokeround::calc::internal {
namespace {

using pokeround::internal::FindName;

void Forget(const std::string& name, Description& description) {
  const auto erase =
      [&](google::protobuf::RepeatedPtrField<v1::Condition>& list) {
        list.erase(std::remove_if(list.begin(), list.end(),
                                  [&](const v1::Condition& each) {
                                    return each.name() == name;
                                  }),
                   list.end());
      };
  v1::Pokemon& pokemon = description.pokemon;
  if (pokemon.item() == name) pokemon.set_item("");
  if (pokemon.ability() == name) pokemon.set_ability("");
  if (NameOf(description.ally_ability) == name)
    description.ally_ability = Ability::kNone;
  if (description.field.weather() == name) description.field.clear_weather();
  if (description.field.terrain() == name) description.field.clear_terrain();
  erase(*pokemon.mutable_volatiles());
  erase(*description.side.mutable_conditions());
  erase(*description.field.mutable_conditions());
}

class Hinter {
 public:
  Hinter(const Format& format, const Cast& cast, const std::string& answer,
         Gist gist)
      : rules_(StandardRules(format.rules)),
        cast_(cast),
        answer_(answer),
        gist_(gist) {}

  void AddEntry() {
    if (cast_.entry) return;
    Cast entered = cast_;
    entered.entry = true;
    Try(entered, "With --entry, which runs entry effects");
  }

  void AddMega(int seat) {
    const std::optional<Species> mega =
        MegaFormeFor(rules_.dex(), cast_.roles[seat]->description.pokemon);
    if (!mega) return;
    Cast evolved = cast_;
    Description& description = evolved.at(seat).description;
    description.pokemon.set_species(NameOf(*mega));
    description.pokemon.clear_ability();
    description.hides_ability = false;
    description.naming = Naming::kUnnamed;
    Try(evolved, absl::StrCat("As ", NameOf(*mega)));
  }

  void AddAbilities(int seat) {
    const Description& given = cast_.roles[seat]->description;
    if (given.naming != Naming::kUnnamed) return;
    const auto& abilities =
        rules_.dex()[*FindName<Species>(given.pokemon.species())].abilities;
    for (size_t i = given.hides_ability ? 0 : 1; i < abilities.size(); ++i) {
      const Definition& definition = rules_[abilities[i]];
      if (abilities[i] == Ability::kNone ||
          (abilities[i] == Ability::kIntimidate && AnyIntimidated()))
        continue;
      Cast other = cast_;
      Description& description = other.at(seat).description;
      description.pokemon.set_ability(NameOf(abilities[i]));
      // A sentence's stages and weather already have what entry effects did.
      const bool enters = !given.hides_ability &&
                          definition.hooks.Has(Hook::kSwitchIn) &&
                          !definition.traits.Has(Trait::kStanding);
      description.naming = enters ? Naming::kActing : Naming::kInSet;
      description.hides_ability = false;
      Try(other,
          absl::StrCat("If ", given.pokemon.species(), " has ",
                       NameOf(abilities[i]),
                       given.hides_ability
                           ? ""
                           : absl::StrCat(", not ", NameOf(abilities[0]))));
    }
  }

  void AddIdleWords() {
    std::vector<std::string> idle;
    for (int seat = 0; seat <= kSeats; ++seat) {
      if (seat < kSeats && !cast_.roles[seat]) continue;
      const Description& given =
          seat < kSeats ? cast_.roles[seat]->description : cast_.conditions;
      for (const std::string& name : given.names) {
        // A stone has a hint of its own.
        if (name == given.pokemon.item() &&
            MegaFormeFor(rules_.dex(), given.pokemon))
          continue;
        Cast without = cast_;
        Forget(name, seat < kSeats ? without.at(seat).description
                                   : without.conditions);
        if (gist_(without) == answer_ && std::ranges::count(idle, name) == 0)
          idle.push_back(name);
      }
    }
    if (!idle.empty())
      hints_.push_back(absl::StrCat(
          "Makes no difference here: ", absl::StrJoin(idle, ", "), "."));
  }

  std::vector<std::string> Take() { return std::move(hints_); }

 private:
  bool AnyIntimidated() const {
    return std::ranges::any_of(cast_.roles, [](const auto& role) {
      return role && role->description.intimidated;
    });
  }

  void Try(const Cast& other, std::string_view change) {
    const std::optional<std::string> gist = gist_(other);
    if (gist && *gist != answer_)
      hints_.push_back(absl::StrCat(change, ": ", *gist));
  }

  const Rules& rules_;
  const Cast& cast_;
  const std::string& answer_;
  Gist gist_;
  std::vector<std::string> hints_;
};

std::vector<std::string> Hints(const Format& format, const Cast& cast,
                               const std::string& answer, Gist gist, bool all) {
  Hinter hinter(format, cast, answer, gist);
  hinter.AddEntry();
  for (int seat = 0; seat < kSeats; ++seat) {
    if (!cast.roles[seat]) continue;
    hinter.AddMega(seat);
    if (all) hinter.AddAbilities(seat);
  }
  if (all) hinter.AddIdleWords();
  return hinter.Take();
}

}  // namespace

std::vector<std::string> FormeAndEntryHints(const Format& format,
                                            const Cast& cast,
                                            const std::string& answer,
                                            Gist gist) {
  return Hints(format, cast, answer, gist, /*all=*/false);
}

std::vector<std::string> AllHints(const Format& format, const Cast& cast,
                                  const std::string& answer, Gist gist) {
  return Hints(format, cast, answer, gist, /*all=*/true);
}

}  // namespace pokeround::calc::internal
