// Each word has its effect on a Description, or is refused.

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "mechanics/dex/names.h"
#include "mechanics/state/state.h"
#include "sim/calc/questions/description.h"
#include "sim/calc/questions/words.h"
#include "sim/calc/spread.h"
#include "sim/calc/words.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::calc::internal {
namespace {

using pokeround::internal::FindName;

class Reader {
 public:
  Reader(const Dex& dex, Words words) : dex_(dex), words_(std::move(words)) {}

  absl::StatusOr<Description> Run() && {
    while (!words_.done() && status_.ok()) {
      const Meanings name = words_.Name();
      // "Tera Blast" and "Max Flare" come before "Tera" and "max".
      const bool name_first =
          name.length > 1 && name.move != Move::kHiddenPower;
      if (wants_move() || name_first ||
          !(ReadFigure() || ReadKeyword() || ReadLink()))
        ReadName(name);
    }
    if (wants_move()) Fail("a move is needed after \"", link_, "\"");
    if (count_ != 0)
      Fail("the count ", count_, " needs a hazard or a move after it");
    POKEROUND_RETURN_IF_ERROR(status_);
    return std::move(result_);
  }

 private:
  v1::Pokemon& mon() { return result_.pokemon; }
  bool wants_move() const {
    return link_ == "using" || link_ == "uses" || link_ == "then";
  }

  template <typename... Pieces>
  bool Fail(const Pieces&... why) {
    status_.Update(absl::InvalidArgumentError(absl::StrCat(why...)));
    return true;
  }
  // Refuses what would replace an earlier word.
  bool Once(bool given, std::string_view what) {
    return !given || Fail(what, " is given twice");
  }

  void SetOnce(google::protobuf::Message& spread, Stat stat, int value,
               std::string_view what) {
    Once(HasStat(spread, stat), absl::StrCat(what, " of ", NameOf(stat)));
    SetByStat(spread, stat, value);
  }

  std::optional<Stat> TakeOneOfSix() {
    const std::string word(words_.Word());
    const std::optional<Stat> stat = words_.TakeStat();
    if (stat > Stat::kSpe) Fail(NameOf(*stat), " has only stages, such as +1");
    if (!stat || stat > Stat::kSpe) return std::nullopt;
    // As in "+Spe" and "252 Atk+".
    for (const char sign : {word.front(), word.back()}) {
      if (sign == '+' || sign == '-') Lean(sign, *stat);
    }
    return stat;
  }

  bool ReadFigure() {
    return ReadAssignment() || ReadCount() || ReadPercent() || ReadSigned() ||
           ReadTraining();
  }

  // "hp=120", "atk=200", "happiness 0" and the like.
  bool ReadAssignment() {
    for (const std::string_view form : {" = #", " #"}) {
      const auto take = [&](std::string_view key) {
        return words_.Take(absl::StrCat(key, form));
      };
      if (const auto level = take("l|lv|lvl|level")) {
        Once(mon().has_level(), "the level");
        mon().set_level(*level);
      } else if (const auto happiness = take("happiness|friendship")) {
        SetHappiness(*happiness);
      } else if (const auto faints = take("fainted")) {
        SetFaints(*faints);
      } else if (const auto hits = take("timeshit")) {
        SetTimesHit(*hits);
      } else if (const auto max_hp = take("maxhp")) {
        SetOnce(*mon().mutable_stats(), Stat::kHp, *max_hp, "the raw stat");
      } else {
        continue;
      }
      return true;
    }
    if (const auto hp = words_.Take("hp = #")) {
      Once(mon().has_hp() || mon().has_hp_percent(), "its HP");
      mon().set_hp(*hp);
      return true;
    }
    if (double kilograms = 0;
        words_.Id(1) == "kg" && absl::SimpleAtod(words_.Word(), &kilograms)) {
      if (!(kilograms > 0 && kilograms < 5000))
        return Fail("the weight is out of range");
      Once(mon().stint().has_weight(), "the weight");
      mon().mutable_stint()->set_weight(
          static_cast<int>(std::lround(10 * kilograms)));
      words_.Skip(2);
      return true;
    }
    if (words_.Word(1) != "=") return false;
    const std::string key(words_.Word());
    const std::optional<Stat> stat = TakeOneOfSix();
    const std::optional<int> value = stat ? words_.Take("= #") : std::nullopt;
    if (!value)
      return Fail(Quote(key + "="),
                  " is not one of hp, maxhp, atk, def, spa, spd, spe, level "
                  "and happiness with a whole number");
    SetRawStat(*stat, *value);
    return true;
  }

  void SetRawStat(Stat stat, int value) {
    SetOnce(*mon().mutable_stats(), stat, value, "the raw stat");
    result_.trained.Add(stat);
  }
  void SetHappiness(int value) {
    Once(mon().has_happiness(), "happiness");
    mon().set_happiness(value);
  }
  void SetFaints(int count) {
    Once(result_.side.has_total_fainted(), "the number of faints");
    result_.side.set_total_fainted(count);
  }
  void SetTimesHit(int count) {
    constexpr int kMostThatCount = 6;
    Once(mon().history().has_times_hit(), "the number of hits taken");
    mon().mutable_history()->set_times_hit(std::min(count, kMostThatCount));
  }

  std::optional<int> TakeAny(std::initializer_list<std::string_view> patterns) {
    for (const std::string_view pattern : patterns) {
      if (const std::optional<int> number = words_.Take(pattern)) return number;
    }
    return std::nullopt;
  }

  bool ReadCount() {
    if (const auto faints =
            TakeAny({"# ally|allies|teammate|teammates fainted|down",
                     "# fainted ally|allies|teammate|teammates",
                     "# fainted|faints|faint"})) {
      SetFaints(*faints);
    } else if (const auto hits =
                   TakeAny({"hit # time|times", "# hit|hits taken",
                            "after|taking # hit|hits"})) {
      SetTimesHit(*hits);
    } else if (const auto happiness = words_.Take("# happiness|friendship")) {
      SetHappiness(*happiness);
    } else if (words_.Take("# hit|hits")) {
      Fail(
          "for Rage Fist write \"hit 3 times\", and for a move's hits \"(3 "
          "hits)\" after it");
    } else if (const auto layers =
                   TakeAny({"# layer|layers of", "# layer|layers"})) {
      count_ = *layers;
      if (count_ == 0) Fail("a hazard has at least one layer");
    } else {
      return false;
    }
    return true;
  }

  bool ReadPercent() {
    std::string_view word = words_.Word();
    double percent = 100;
    if (!words_.Take("full hp|health")) {
      if (!absl::ConsumeSuffix(&word, "%") || !absl::SimpleAtod(word, &percent))
        return false;
      words_.Skip(1);
      words_.Take("hp|health");
    }
    Once(mon().has_hp() || mon().has_hp_percent(), "its HP");
    mon().set_hp_percent(percent);
    return true;
  }

  // "+2", "+2 Def", "+Spe" and "Spe+".
  bool ReadSigned() {
    const std::string word(words_.Word());
    const auto is_sign = [](char c) { return c == '+' || c == '-'; };
    if (word.size() == 1 || (!is_sign(word.front()) && !is_sign(word.back())))
      return false;
    const std::optional<int> stage = words_.Number();
    if (!stage) {
      if (TakeOneOfSix()) return true;
      return is_sign(word.front()) && Fail(Quote(word),
                                           " is neither a stage, such as +1, "
                                           "nor a nature's stat, such as +Spe");
    }
    words_.Skip(1);
    // In "+2 atk=300" and "+2 Atk+" the stat belongs to what follows.
    const std::string_view next = words_.Word();
    const bool bare = next.empty() || is_sign(next.front()) ||
                      is_sign(next.back()) || words_.Word(1) == "=" ||
                      words_.Id() == "hp";
    if (const std::optional<Stat> stat =
            bare ? std::nullopt : words_.TakeStat()) {
      SetOnce(*mon().mutable_boosts(), *stat, *stage, "the stage");
    } else {
      Once(std::exchange(has_stage_, true), "a stage without a stat");
      result_.stage = *stage;
    }
    return true;
  }

  // "252+ SpA", "max HP", "0 IVs", "0 Spe IVs" and "200 Atk stat".
  bool ReadTraining() {
    const std::string word(words_.Word());
    std::string_view digits = word;
    const char sign = absl::ConsumeSuffix(&digits, "+")   ? '+'
                      : absl::ConsumeSuffix(&digits, "-") ? '-'
                                                          : 0;
    int value = EvLimitsOf(dex_).each;
    if (ToId(digits) != "max" && !absl::SimpleAtoi(digits, &value))
      return false;
    words_.Skip(1);
    bool ivs = words_.Take("iv|ivs").has_value();
    bool raw = words_.Take("raw").has_value();
    std::optional<Stat> stat = TakeOneOfSix();
    if (!stat && ivs) stat = last_stat_;
    if (!stat && sign == 0 && value > 0 && words_.Name().move) {
      count_ = value;  // As in "2 Spikes".
      return true;
    }
    if (!stat)
      return Fail(Quote(word), " needs HP, Atk, Def, SpA, SpD or Spe after it");
    // Under Wonder Room a sentence says whose figure stands in.
    if (words_.Word().starts_with('(') && FindName<Stat>(words_.Word()))
      stat = TakeOneOfSix().value_or(*stat);
    ivs |= words_.Take("iv|ivs").has_value();
    raw |= words_.Take("stat|raw").has_value();
    if (ivs) {
      SetOnce(*mon().mutable_ivs(), *stat, value, "the IV");
    } else if (raw) {
      SetRawStat(*stat, value);
    } else {
      SetOnce(*mon().mutable_evs(), *stat, value, "the training");
      result_.trained.Add(*stat);
      words_.Take("ev|evs|points");
    }
    last_stat_ = stat;
    if (sign != 0) Lean(sign, *stat);
    return true;
  }

  void Lean(char sign, Stat stat) {
    Stat& slot = sign == '+' ? result_.raised : result_.lowered;
    if (stat == Stat::kHp || (slot != stat && slot != Stat::kHp))
      Fail("a nature raises one stat and lowers one, and never HP");
    slot = stat;
  }

  bool ReadKeyword() {
    if (words_.Take("tera|terastallized|terad")) {
      Once(mon().terastallized(), "Tera");
      mon().set_terastallized(true);
      words_.Take("type");
      if (const auto type = FindName<Type>(words_.Word())) {
        mon().set_tera_type(NameOf(*type));
        words_.Skip(1);
      }
    } else if (const std::string id = words_.Id();
               words_.Take("dynamax|dynamaxed|dmax|gigantamax|gmax")) {
      mon().add_volatiles()->set_name("Dynamax");
      if (id[0] == 'g') mon().set_gigantamax(true);
    } else if (words_.Word() == "(M)" || words_.Word() == "(F)" ||
               id == "male" || id == "female") {
      Once(mon().has_gender(), "the gender");
      mon().set_gender(id.substr(0, 1));
      words_.Skip(1);
    } else if (words_.Take("buffed|nerfed")) {
      result_.same_gender = id == "buffed";
    } else if (words_.Take("mega")) {
      result_.mega = true;
    } else if (TakeAny({"critical hit", "crit|critical"})) {
      result_.critical = true;
    } else if (words_.Take("intimidated")) {
      result_.intimidated = true;
    } else if (words_.Take("allys|ally|partners")) {
      link_ = "ally";
    } else {
      // These only repeat what the words beside them say.
      return (last_ == Last::kAid && words_.Take("boosted")) ||
             (mon().terastallized() && words_.Take("first use")) ||
             (mon().has_nature() && words_.Take("nature")) ||
             (words_.Word(1).find_first_of("0123456789") == 0 &&
              words_.Take("evs")) ||
             ReadBoostedStat();
    }
    return true;
  }

  // As in "Booster Energy Speed".
  bool ReadBoostedStat() {
    if (words_.Name().move == Move::kHiddenPower && words_.Name().length > 1)
      return false;
    const std::string word(words_.Word());
    const std::optional<Stat> stat = TakeOneOfSix();
    if (!stat) return !status_.ok();
    if (*stat == Stat::kHp)
      return Fail(Quote(word), " needs a number before it");
    Once(result_.boosted != Stat::kHp, "a stat without a number");
    result_.boosted = *stat;
    return true;
  }

  bool ReadLink() {
    if (!IsLink(words_.Word())) return false;
    // "after Stealth Rock and a Swords Dance"
    if (const std::string id = words_.Id();
        id.size() > 1 && id != "an" && id != "and" && id != "the")
      link_ = id;
    last_ = Last::kOther;
    words_.Skip(1);
    return true;
  }

  void ReadName(const Meanings& name) {
    if (!name.any() || (wants_move() && !name.move))
      return status_.Update(words_.Unknown(wants_move()));
    words_.Skip(name.length);
    if (const auto times = words_.Take("x #"))
      count_ = *times == 0 ? -1 : *times;
    if (count_ < 0 || count_ > kMostRepeats)
      Fail("a count is from 1 to ", kMostRepeats);
    // As in "with Helping Hand Rollout", though Rollout is a condition too.
    const bool ends_aid = std::exchange(last_, Last::kOther) == Last::kAid &&
                          words_.done() && result_.moves.empty();
    const bool attack =
        name.move && dex_[*name.move].category != Category::kStatus;
    if (wants_move() ||
        (attack && (link_.empty() || ends_aid) && mon().has_species())) {
      result_.moves.push_back(name.text);
      link_.clear();
    } else if (!TakeOwn(name) && !TakeCondition(name)) {
      TakeMove(name);
    }
    if (count_ != 0) Fail(Quote(name.text), " takes no count");
  }

  bool TakeOwn(const Meanings& name) {
    const auto second = [&](bool given) {
      if (given) Fail(Quote(name.text), " is the second name of its kind");
    };
    if (name.species) {
      second(mon().has_species());
      mon().set_species(NameOf(*name.species));
      if (ToId(name.text).ends_with("gmax")) mon().set_gigantamax(true);
      link_.clear();
    } else if (name.item) {
      second(mon().has_item());
      if (link_ == "ally")
        Fail("an ally's item goes in the ally's own description");
      mon().set_item(NameOf(*name.item));
      result_.names.push_back(mon().item());
    } else if (name.ability) {
      TakeAbility(*name.ability);
    } else if (name.nature) {
      second(mon().has_nature());
      mon().set_nature(NameOf(*name.nature));
    } else if (name.status) {
      second(mon().has_status());
      mon().set_status(IdOf(*name.status));
    } else {
      return false;
    }
    return true;
  }

  void TakeAbility(Ability ability) {
    last_ = Last::kAid;
    if (ability == Ability::kIntimidate && link_ == "after") {
      result_.intimidated = true;
      return;
    }
    result_.names.emplace_back(NameOf(ability));
    if (link_ == "ally") {
      Once(result_.ally_ability != Ability::kNone, "an ally's ability");
      result_.ally_ability = ability;
      link_ = "with";
      return;
    }
    result_.abilities.push_back(ability);
    result_.naming = std::max(result_.naming,
                              link_.empty() ? Naming::kNamed : Naming::kActing);
  }

  // Conditions last for as many turns as the question takes.
  bool TakeCondition(const Meanings& name) {
    v1::Field& field = result_.field;
    const auto lasting = [&](v1::Condition& condition, std::string_view id) {
      condition.set_name(result_.names.emplace_back(id));
      condition.set_turns(0);
    };
    if (name.weather) {
      Once(field.has_weather(), "the weather");
      field.set_weather(result_.names.emplace_back(NameOf(*name.weather)));
      field.set_weather_turns(0);
    } else if (name.terrain) {
      Once(field.has_terrain(), "the terrain");
      field.set_terrain(result_.names.emplace_back(NameOf(*name.terrain)));
      field.set_terrain_turns(0);
    } else if (name.room) {
      lasting(*field.add_conditions(), NameOf(*name.room));
    } else if (name.side_condition && kHazards.Has(*name.side_condition)) {
      AddLayers(NameOf(*name.side_condition),
                std::max(1, std::exchange(count_, 0)));
    } else if (name.side_condition) {
      lasting(*result_.side.add_conditions(), NameOf(*name.side_condition));
    } else if (name.volatile_status) {
      last_ = Last::kAid;
      v1::Condition& added = *mon().add_volatiles();
      added.set_name(result_.names.emplace_back(NameOf(*name.volatile_status)));
      if (count_ != 0) added.set_count(std::exchange(count_, 0));
    } else {
      return false;
    }
    return true;
  }

  void AddLayers(std::string_view hazard, int layers) {
    for (v1::Condition& laid : *result_.side.mutable_conditions()) {
      if (laid.name() == hazard) return laid.set_layers(laid.layers() + layers);
    }
    v1::Condition& laid = *result_.side.add_conditions();
    laid.set_name(result_.names.emplace_back(hazard));
    laid.set_layers(layers);
  }

  void TakeMove(const Meanings& name) {
    if (link_ != "after") {
      result_.moves.push_back(name.text);
    } else if (StageChangeOf(dex_[*name.move]).any()) {
      result_.after.insert(result_.after.end(),
                           std::max(1, std::exchange(count_, 0)), *name.move);
    } else {
      Fail(Quote("after " + name.text),
           " is more than a change of stages; give it as a turn's move");
    }
  }

  static constexpr int kMostRepeats = 6;
  enum class Last : bool { kOther, kAid };

  const Dex& dex_;
  Words words_;
  std::string link_;  // The latest that still holds, such as "with".
  Last last_ = Last::kOther;
  int count_ = 0;  // For the next name.
  bool has_stage_ = false;
  std::optional<Stat> last_stat_;
  Description result_;
  absl::Status status_;
};

}  // namespace

absl::StatusOr<Description> ReadWords(const Format& format,
                                      std::string_view text) {
  POKEROUND_ASSIGN_OR_RETURN(Words words, Words::Split(text));
  return Reader(DexOf(format.rules), std::move(words)).Run();
}

}  // namespace pokeround::calc::internal
