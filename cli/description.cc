#include "cli/description.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "cli/command.h"
#include "mechanics/dex/names.h"
#include "mechanics/state/state.h"
#include "mechanics/teams/draft.h"
#include "mechanics/teams/reader.h"
#include "sim/calc/words.h"
#include "util/edit_distance.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::cli {
namespace {

using internal::kSixStats;

constexpr size_t kMaxWords = 80, kLongestName = 5;

void SetByStat(google::protobuf::Message& spread, Stat stat, int value) {
  spread.GetReflection()->SetInt32(
      &spread, spread.GetDescriptor()->FindFieldByName(IdOf(stat)), value);
}

std::optional<int> Number(std::string_view word) {
  int value = 0;
  return absl::SimpleAtoi(word, &value) ? std::optional(value) : std::nullopt;
}

bool IsFiller(std::string_view word) {
  constexpr std::string_view kFillers[] = {"",   "a",  "after",   "and",
                                           "at", "in", "through", "behind"};
  return std::ranges::count(kFillers, ToId(word)) > 0;
}

// Leaves the name nearest to `id` in `best`.
template <typename T>
void FindNearer(std::string_view id,
                std::pair<size_t, std::string_view>& best) {
  for (int i = 1; i < kCapacityOf<T>; ++i) {
    const std::string_view name = NameOf(static_cast<T>(i));
    if (name.empty()) break;
    const size_t distance = EditDistance(id, ToId(name));
    if (distance < best.first) best = {distance, name};
  }
}

class Reader {
 public:
  Reader(const Dex& dex, std::string_view text)
      : dex_(dex),
        words_(absl::StrSplit(text, absl::ByAnyChar(" \t/,"),
                              absl::SkipEmpty())) {}

  absl::StatusOr<Description> Run() && {
    if (words_.size() > kMaxWords)
      return absl::InvalidArgumentError("the description is too long");
    while (at_ < words_.size() && status_.ok()) {
      if (!ReadFigure() && !ReadKeyword() && !ReadName()) RefuseName();
    }
    ChooseNature();
    POKEROUND_RETURN_IF_ERROR(status_);
    return std::move(result_);
  }

 private:
  v1::Pokemon& mon() { return result_.pokemon; }
  std::string_view Word(size_t ahead) const {
    return at_ + ahead < words_.size() ? words_[at_ + ahead] : "";
  }
  std::string Phrase(size_t first, size_t count) const {
    return absl::StrJoin(std::span(words_).subspan(first, count), " ");
  }
  bool Skip(size_t words) {
    at_ += words;
    return true;
  }
  bool Fail(std::string_view why) {
    status_.Update(absl::InvalidArgumentError(why));
    return true;
  }

  // Tries the longest run of words first.
  bool TakeLongest(absl::FunctionRef<bool(const std::string&)> take) {
    for (size_t count = std::min(kLongestName, words_.size() - at_); count > 0;
         --count) {
      if (take(Phrase(at_, count))) return Skip(count);
    }
    return false;
  }

  // "+2", "+2 Def", "252+ SpA", "0 IVs", "50%" and "hp=120".
  bool ReadFigure() {
    std::string_view word = Word(0);
    if (double percent = 0;
        word.ends_with('%') &&
        absl::SimpleAtod(word.substr(0, word.size() - 1), &percent)) {
      mon().set_hp_percent(percent);
      return Skip(ToId(Word(1)) == "hp" ? 2 : 1);
    }
    if (const auto hp = Number(absl::StripPrefix(word, "hp="));
        hp && word.starts_with("hp=")) {
      mon().set_hp(*hp);
      return Skip(1);
    }
    const absl::StatusOr<Stat> stat = Lookup<Stat>(Word(1));
    if (const auto stage = Number(word);
        stage && !absl::ascii_isdigit(word[0])) {
      if (!stat.ok() || *stat == Stat::kHp) {
        result_.stage = *stage;
        return Skip(1);
      }
      SetStage(dex_, *stat, *stage, mon());
      return Skip(2);
    }
    const bool raised = absl::ConsumeSuffix(&word, "+");
    const bool lowered = !raised && absl::ConsumeSuffix(&word, "-");
    const std::optional<int> value = Number(word);
    if (!value) return false;
    if (ToId(Word(1)) == "ivs" && last_stat_) {
      SetByStat(*mon().mutable_ivs(), *last_stat_, *value);
      return Skip(2);
    }
    if (!stat.ok() || *stat > Stat::kSpe) {
      return Fail(absl::StrCat(
          Quote(Word(0)), " needs HP, Atk, Def, SpA, SpD or Spe after it"));
    }
    SetByStat(*mon().mutable_evs(), *stat, *value);
    last_stat_ = *stat;
    named_.Add(*stat);
    if (raised) Lean(raised_, *stat);
    if (lowered) Lean(lowered_, *stat);
    return Skip(2);
  }

  void Lean(Stat& slot, Stat stat) {
    if (stat == Stat::kHp || std::exchange(slot, stat) != Stat::kHp)
      Fail("a nature raises one stat and lowers one, and never HP");
  }

  bool ReadKeyword() {
    const std::string id = ToId(Word(0));
    if (const auto level = Number(Word(1));
        level && (id == "lvl" || id == "level")) {
      mon().set_level(*level);
      return Skip(2);
    }
    if (const auto count = Number(Word(1)); count && id == "fainted") {
      result_.side.set_total_fainted(*count);
      return Skip(2);
    }
    if (id == "tera" && Lookup<Type>(Word(1)).ok()) {
      mon().set_tera_type(Word(1));
      mon().set_terastallized(true);
      return Skip(2);
    }
    if (id == "dynamax" || id == "gigantamax") {
      mon().add_volatiles()->set_name("Dynamax");
      if (id == "gigantamax") mon().set_gigantamax(true);
      return Skip(1);
    }
    if (id == "male" || id == "female") {
      mon().set_gender(id.substr(0, 1));
      return Skip(1);
    }
    if (id == "using" || id == "then") return Skip(1) && ReadMove();
    if (id == "with") {
      // Flash Fire and Unburden are both abilities and conditions.
      Skip(1);
      TakeLongest([&](const std::string& name) { return TakeVolatile(name); });
      return true;
    }
    return IsFiller(Word(0)) && Skip(1);
  }

  bool ReadMove() {
    const auto take = [&](const std::string& name) {
      const auto type = internal::HiddenPowerSuffix(name);
      if (type ? !Lookup<Type>(*type).ok() : !Lookup<Move>(name).ok())
        return false;
      result_.moves.push_back(name);
      return true;
    };
    if (TakeLongest(take)) return true;
    size_t count = 0;
    while (!IsFiller(Word(count)) && ToId(Word(count)) != "then") ++count;
    return Fail(Lookup<Move>(Phrase(at_, count)).status().message());
  }

  bool TakeVolatile(const std::string& name) {
    if (!Lookup<Volatile>(name).ok()) return false;
    mon().add_volatiles()->set_name(name);
    return true;
  }

  // A second name of one kind is left for a later kind, or refused.
  bool TakePokemonsOwn(const std::string& name) {
    if (const auto species = internal::LookupSpecies(name);
        species.ok() && !mon().has_species()) {
      mon().set_species(NameOf(*species));
      if (ToId(name).ends_with("gmax")) mon().set_gigantamax(true);
    } else if (!mon().has_item() && Lookup<Item>(name).ok()) {
      mon().set_item(name);
    } else if (!mon().has_ability() && Lookup<Ability>(name).ok()) {
      mon().set_ability(name);
    } else if (!mon().has_nature() && Lookup<Nature>(name).ok()) {
      mon().set_nature(name);
    } else {
      return !mon().has_status() && TakeStatus(name);
    }
    return true;
  }

  bool TakeStatus(const std::string& name) {
    for (int i = 1; i < kCountOf<Status>; ++i) {
      const auto status = static_cast<Status>(i);
      if (ToId(name) != ToId(calc::AdjectiveOf(status)) &&
          Lookup<Status>(name).value_or(Status::kNone) != status) {
        continue;
      }
      mon().set_status(IdOf(status));
      return true;
    }
    return false;
  }

  // Conditions last for as many turns as the question takes.
  bool TakeCondition(const std::string& name) {
    v1::Field& field = result_.field;
    const auto lasting = [&](v1::Condition& condition) {
      condition.set_name(name);
      condition.set_turns(0);
    };
    if (Lookup<Weather>(name).ok()) {
      field.set_weather(name);
      field.set_weather_turns(0);
    } else if (Lookup<Terrain>(name).ok()) {
      field.set_terrain(name);
      field.set_terrain_turns(0);
    } else if (Lookup<FieldCondition>(name).ok()) {
      lasting(*field.add_conditions());
    } else if (const auto id = Lookup<SideCondition>(name); !id.ok()) {
      return TakeVolatile(name);
    } else if (kHazards.Has(*id)) {
      AddLayer(NameOf(*id));
    } else {
      lasting(*result_.side.add_conditions());
    }
    return true;
  }

  void AddLayer(std::string_view hazard) {
    result_.has_hazards = true;
    for (v1::Condition& laid : *result_.side.mutable_conditions()) {
      if (laid.name() == hazard) return laid.set_layers(laid.layers() + 1);
    }
    v1::Condition& laid = *result_.side.add_conditions();
    laid.set_name(hazard);
    laid.set_layers(1);
  }

  bool ReadName() {
    return TakeLongest([&](const std::string& name) {
      return TakePokemonsOwn(name) || TakeCondition(name);
    });
  }

  // The slip may be in a name that began with the word before, or goes on.
  void RefuseName() {
    std::pair<size_t, std::string_view> best = {kLongestName, ""};
    std::string meant(Word(0));
    for (const size_t first : {at_ - std::min<size_t>(at_, 1), at_}) {
      for (size_t end = std::min(at_ + 3, words_.size()); end > at_; --end) {
        const std::string phrase = Phrase(first, end - first),
                          id = ToId(phrase);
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
        if (best.first < before) meant = phrase;
      }
    }
    if (best.first == 0) {
      Fail(Quote(meant) + " is the second name of its kind");
    } else if (best.second.empty()) {
      Fail("unknown name " + Quote(meant));
    } else {
      Fail(absl::StrCat("unknown name ", Quote(meant), "; did you mean \"",
                        best.second, "\"?"));
    }
  }

  // The other half of the nature falls on a stat that was not mentioned.
  void ChooseNature() {
    using enum Stat;
    if (raised_ == kHp && lowered_ == kHp) return;
    if (mon().has_nature()) {
      const NatureData& given = dex_[*Lookup<Nature>(mon().nature())];
      if ((raised_ != kHp && raised_ != given.raised) ||
          (lowered_ != kHp && lowered_ != given.lowered)) {
        Fail(absl::StrCat("the signs do not fit ", Quote(mon().nature())));
      }
      return;
    }
    for (const Stat spare : {kSpa, kAtk, kSpe, kSpd, kDef}) {
      if (named_.Has(spare)) continue;
      if (raised_ == kHp) raised_ = spare;
      if (lowered_ == kHp) lowered_ = spare;
    }
    for (int i = 0; i < kCountOf<Nature>; ++i) {
      const NatureData& nature = dex_[static_cast<Nature>(i)];
      if (nature.raised == raised_ && nature.lowered == lowered_)
        return mon().set_nature(NameOf(static_cast<Nature>(i)));
    }
    Fail("mark one stat with + and another with -, or name the nature");
  }

  const Dex& dex_;
  const std::vector<std::string_view> words_;
  size_t at_ = 0;
  std::optional<Stat> last_stat_;
  EnumSet<Stat> named_;
  Stat raised_ = Stat::kHp, lowered_ = Stat::kHp;
  Description result_;
  absl::Status status_;
};

v1::Pokemon FromSet(const PokemonSet& set) {
  v1::Pokemon pokemon;
  pokemon.set_species(NameOf(set.species));
  pokemon.set_ability(NameOf(set.ability));
  pokemon.set_item(NameOf(set.item));
  for (const Move move : set.moves) {
    if (move != Move::kNone) pokemon.add_moves(NameOf(move));
  }
  pokemon.set_level(set.training.level);
  pokemon.set_nature(NameOf(set.training.nature));
  for (const Stat stat : kSixStats) {
    SetByStat(*pokemon.mutable_evs(), stat, set.training.evs[stat]);
    SetByStat(*pokemon.mutable_ivs(), stat, set.training.ivs[stat]);
  }
  pokemon.set_gender(NameOf(set.gender).substr(0, 1));
  pokemon.set_happiness(set.happiness);
  pokemon.set_tera_type(NameOf(set.tera_type));
  pokemon.set_hidden_power_type(NameOf(set.hidden_power_type));
  pokemon.set_dynamax_level(set.dynamax_level);
  pokemon.set_gigantamax(set.gigantamax);
  return pokemon;
}

// Puts the member that `pokemon` names underneath it.
absl::Status BaseOnTeam(const Format& format, const NamedTeam& named,
                        v1::Pokemon& pokemon) {
  for (const std::string& warning : named.warnings) Warn(warning);
  const Dex& dex = DexOf(format.rules);
  const Team team = AtFormatLevel(format, named.team);
  const Species wanted =
      Lookup<Species>(pokemon.species()).value_or(team.members[0].species);
  for (const PokemonSet& set : std::span(team.members).first(team.size)) {
    if (set.species != wanted && set.species != dex[wanted].battle_only_from)
      continue;
    const v1::Pokemon changes = std::exchange(pokemon, FromSet(set));
    if (set.species != wanted) pokemon.clear_ability();
    pokemon.MergeFrom(changes);
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("the team has no ", NameOf(wanted)));
}

}  // namespace

void SetStage(const Dex& dex, Stat stat, int stage, v1::Pokemon& pokemon) {
  v1::StatStages& stages = *pokemon.mutable_boosts();
  SetByStat(stages, stat, stage);
  if (dex.generation > 1 || (stat != Stat::kSpa && stat != Stat::kSpd)) return;
  stages.set_spa(stage);  // Gen 1 has one Special stat.
  stages.set_spd(stage);
}

void Description::AddTo(const Dex& dex, Stat usual, v1::Side& to_side,
                        v1::Field& to_field) const {
  to_side.MergeFrom(side);
  to_field.MergeFrom(field);
  if (!pokemon.has_species()) return;
  v1::Pokemon& added = *to_side.add_active() = pokemon;
  if (stage != 0) SetStage(dex, usual, stage, added);
}

absl::StatusOr<Description> ReadDescription(const Format& format,
                                            std::string_view text,
                                            const std::string& team_file) {
  const Dex& dex = DexOf(format.rules);
  const TeamOptions options = {.default_level = format.level,
                               .keep_battle_formes = true,
                               .require_moves = false};
  const bool paste = text.find_first_of("\n@") != std::string_view::npos;
  POKEROUND_ASSIGN_OR_RETURN(Description description,
                             Reader(dex, paste ? "" : text).Run());
  v1::Pokemon& pokemon = description.pokemon;
  if (paste || !team_file.empty()) {
    POKEROUND_ASSIGN_OR_RETURN(const NamedTeam team,
                               paste ? ReadTeam(dex, text, options)
                                     : ReadTeamFile(dex, team_file, options));
    POKEROUND_RETURN_IF_ERROR(BaseOnTeam(format, team, pokemon));
  } else if (!pokemon.has_species()) {
    return absl::InvalidArgumentError("a species is needed");
  } else if (dex.generation < 3) {
    // These games put no limit on the total, so players fill every stat.
    const v1::StatSpread given = pokemon.evs();
    for (const Stat stat : kSixStats)
      SetByStat(*pokemon.mutable_evs(), stat, 252);
    pokemon.mutable_evs()->MergeFrom(given);
  }
  return description;
}

absl::StatusOr<Description> ReadConditions(std::string_view text) {
  POKEROUND_ASSIGN_OR_RETURN(Description description,
                             Reader(DexOf(Game::kGen9), text).Run());
  if (description.pokemon.ByteSizeLong() == 0 && description.stage == 0 &&
      description.moves.empty()) {
    return description;
  }
  return absl::InvalidArgumentError(
      "expected weather, terrain, or conditions of the field or a side");
}

}  // namespace pokeround::cli
