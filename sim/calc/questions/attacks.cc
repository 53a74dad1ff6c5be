#include "sim/calc/questions/attacks.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "mechanics/dex/names.h"
#include "mechanics/rules/gimmicks.h"
#include "mechanics/teams/draft.h"
#include "sim/calc/damage.h"
#include "sim/calc/knock_out.h"
#include "sim/calc/position.h"
#include "sim/calc/scene.h"
#include "sim/calc/summary.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::calc::internal {
namespace {

using pokeround::internal::FindName;

// kNone for no move. Hidden Power may name its type.
Move MoveNamed(std::string_view text) {
  if (pokeround::internal::HiddenPowerSuffix(text)) return Move::kHiddenPower;
  return FindName<Move>(text).value_or(Move::kNone);
}

// What stands between two brackets. False if it is no note.
bool ReadNote(std::string_view text, MoveNotes& notes) {
  const std::vector<std::string_view> words =
      absl::StrSplit(text, ' ', absl::SkipEmpty());
  if (words.empty() || words.size() > 3) return false;
  const std::string unit = words.size() > 1 ? ToId(words[1]) : "";
  if (words.size() == 2 && (unit == "hits" || unit == "hit")) {
    const std::pair<std::string_view, std::string_view> ends =
        absl::StrSplit(words[0], absl::MaxSplits('-', 1));
    return absl::SimpleAtoi(ends.first, &notes.min_hits) &&
           notes.min_hits > 0 &&
           absl::SimpleAtoi(ends.second.empty() ? ends.first : ends.second,
                            &notes.max_hits);
  }
  if (words.size() > 1 &&
      (unit != "bp" || !absl::SimpleAtod(words[0], &notes.power)))
    return false;
  if (words.size() == 2) return true;
  const std::optional<Type> type = FindName<Type>(words.back());
  if (type) notes.type = *type;
  return type.has_value();
}

template <typename T, typename Test>
T First(const Dex& dex, Test test) {
  for (int i = 1; i < kCapacityOf<T>; ++i) {
    if (dex[static_cast<T>(i)].exists && test(dex[static_cast<T>(i)]))
      return static_cast<T>(i);
  }
  return T::kNone;
}

// A Z-Move or a Max Move by its own name is made from any move that fits it.
absl::Status UnmakePoweredMove(const Dex& dex, NamedUse& named,
                               Description& user) {
  const Move move = named.use.move;
  const MoveData& powered = dex[move];
  v1::Pokemon& pokemon = user.pokemon;
  const bool z = powered.Has(kZMove);
  Item crystal = First<Item>(
      dex, [&](const ItemData& item) { return item.z_move == move; });
  Move base = dex[crystal].z_move_from;
  if (base == Move::kNone) {
    const bool physical = user.trained.Has(Stat::kAtk);
    const bool fixed_power = !z && powered.power > 100;
    if ((named.notes.power == 0 && !fixed_power) ||
        physical == user.trained.Has(Stat::kSpa)) {
      return Invalid("name the move that ", NameOf(move),
                     " is made from, with ",
                     z ? "\"Z-\" before it" : "\"Dynamax\" on its user");
    }
    // One with no script of its own, where there is one.
    for (const uint64_t unwanted :
         {kZMove | kMaxMove | kHasScript, kZMove | kMaxMove}) {
      if (base != Move::kNone) break;
      base = First<Move>(dex, [&](const MoveData& data) {
        return !data.Has(unwanted) && data.type == powered.type &&
               data.power != 0 &&
               data.category ==
                   (physical ? Category::kPhysical : Category::kSpecial);
      });
    }
    crystal = First<Item>(
        dex, [&](const ItemData& item) { return item.z_type == powered.type; });
  }
  named.move = NameOf(named.use.move = base);
  named.use.z_move = z;
  if (z && pokemon.item().empty()) pokemon.set_item(NameOf(crystal));
  if (z) return absl::OkStatus();
  if (std::ranges::count(pokemon.volatiles(), "Dynamax",
                         &v1::Condition::name) == 0)
    pokemon.add_volatiles()->set_name("Dynamax");
  if (IdOf(move).starts_with("gmax")) pokemon.set_gigantamax(true);
  return absl::OkStatus();
}

absl::Status FindMove(const Dex& dex, NamedUse& named, Description& user) {
  named.use.move = MoveNamed(named.move);
  if (absl::StartsWithIgnoreCase(named.move, "z-") &&
      MoveNamed(named.move.substr(2)) != Move::kNone) {
    named.move.erase(0, 2);
    named.use.z_move = true;
    named.use.move = MoveNamed(named.move);
    const Type type = dex[named.use.move].type;
    if (!user.pokemon.has_item())
      user.pokemon.set_item(NameOf(First<Item>(
          dex, [&](const ItemData& item) { return item.z_type == type; })));
  }
  if (named.use.move == Move::kNone) return Lookup<Move>(named.move).status();
  if (named.use.move == Move::kHiddenPower && named.notes.type != Type::kNone)
    named.move = absl::StrCat("Hidden Power ", NameOf(named.notes.type));
  const MoveData& data = dex[named.use.move];
  return data.exists && data.Has(kZMove | kMaxMove)
             ? UnmakePoweredMove(dex, named, user)
             : absl::OkStatus();
}

// A sentence has Foul Play's Attack before its user, though it is the target's.
void HandOverAttack(Description& user, Description& target) {
  if (target.trained.Has(Stat::kAtk)) return;
  if (user.pokemon.evs().has_atk())
    target.pokemon.mutable_evs()->set_atk(user.pokemon.evs().atk());
  if (user.pokemon.ivs().has_atk())
    target.pokemon.mutable_ivs()->set_atk(user.pokemon.ivs().atk());
  if (user.stage != 0)
    target.pokemon.mutable_boosts()->set_atk(std::exchange(user.stage, 0));
  if (user.raised == Stat::kAtk) target.raised = Stat::kAtk;
  if (user.lowered == Stat::kAtk) target.lowered = Stat::kAtk;
  target.trained.Add(Stat::kAtk);
}

// What a sentence leaves out, though its move shows that it is there.
void ImplyFromMove(const Dex& dex, const NamedUse& named, Description& user,
                   Description& target) {
  const Move move = named.use.move;
  if (dex[move].Has(kUsesTargetsAttack)) HandOverAttack(user, target);
  const bool needs_item =
      move == Move::kPoltergeist ||
      (move == Move::kKnockOff && named.notes.power > dex[move].power);
  if (needs_item && target.pokemon.item().empty())
    target.pokemon.set_item(NameOf(kSomeItem));
  // The plate or the memory that gives the move its type.
  if (named.notes.type != Type::kNone && user.pokemon.item().empty()) {
    const ItemData& needed =
        dex[dex[*FindName<Species>(user.pokemon.species())].required_item];
    if (needed.memory_type != Type::kNone || needed.drive_type != Type::kNone ||
        needed.plate_type != Type::kNone)
      user.pokemon.clear_item();
  }
}

void SetStats(const Rules& rules, Move move, Role& user, Role& target) {
  const MoveData& data = rules.dex()[move];
  user.attacks = true;
  user.needs_party |= move == Move::kBeatUp;
  if (data.category == Category::kStatus) return;
  if (user.read.empty() && !data.Has(kUsesTargetsAttack)) {
    user.staged = AttackStatOf(data);
    // Tera Blast and its like go by the higher stat, which a stage must not
    // sway.
    if (rules[move].hooks.Has(Hook::kModifyMove) &&
        data.attack_stat == Stat::kHp) {
      const StatSet trained = user.description.trained;
      const auto& base =
          rules.dex()[*FindName<Species>(user.description.pokemon.species())]
              .base_stats;
      const bool physical = trained.Has(Stat::kAtk) != trained.Has(Stat::kSpa)
                                ? trained.Has(Stat::kAtk)
                                : base[Stat::kAtk] > base[Stat::kSpa];
      user.staged = physical ? Stat::kAtk : Stat::kSpa;
    }
  }
  if (target.read.empty()) target.staged = DefenseStatOf(data);
  user.read.Add(AttackStatOf(data));
  target.read.Add(DefenseStatOf(data));
  if (data.Has(kUsesTargetsAttack)) target.read.Add(Stat::kAtk);
}

absl::Status ApplyNotes(const Rules& rules, const State& state,
                        const MoveNotes& notes, MoveUse& use) {
  if (notes.power == 0 && notes.type == Type::kNone && notes.min_hits == 0)
    return absl::OkStatus();
  POKEROUND_ASSIGN_OR_RETURN(MoveDamage damage,
                             CalculateRolls(rules, state, use));
  if (notes.type != Type::kNone && notes.type != damage.move.type) {
    return Invalid(NameOf(use.move), " is ", NameOf(damage.move.type),
                   " here, not ", NameOf(notes.type),
                   "; name what changes its type");
  }
  if (damage.hits.empty()) return absl::OkStatus();
  if (notes.min_hits != 0 && (notes.min_hits != damage.min_hits ||
                              notes.max_hits != std::ssize(damage.hits))) {
    if (notes.min_hits != notes.max_hits)
      return Invalid("give one number of hits, or none");
    use.hits = notes.min_hits;
    POKEROUND_ASSIGN_OR_RETURN(damage, CalculateRolls(rules, state, use));
  }
  if (notes.power == 0) return absl::OkStatus();
  const HitDamage& hit = damage.hits[0];
  const double own = QuotedPower(damage.move.id, hit);
  if (own == 0) return Invalid(NameOf(use.move), " has no power to set");
  double sum = 0, start = 0;
  for (const HitDamage& each : damage.hits)
    sum += QuotedPower(damage.move.id, each);
  bool fits = std::abs(notes.power - own) < 1 || notes.power == sum;
  for (const TraceLine& line : hit.before_roll) {
    if (line.step == Step::kStartingPower)
      start = static_cast<double>(line.after);
    fits |= line.step == Step::kTeraFloor &&
            notes.power == static_cast<double>(line.after);
  }
  if (!fits)
    use.power =
        std::max(1, static_cast<int>(std::lround(notes.power * start / own)));
  return CheckUse(rules, state, use);
}

absl::StatusOr<StagedAttacks> StageAsGiven(const Format& format,
                                           const Cast& cast,
                                           const std::vector<NamedUse>& uses) {
  StagedAttacks staged;
  POKEROUND_ASSIGN_OR_RETURN(staged.scenario, Stage(format, cast));
  POKEROUND_ASSIGN_OR_RETURN(staged.uses, ReadNamedUses(uses, staged.scenario));
  return staged;
}

// Now that the move shows which stats it reads. False if the cast stays.
bool MoveBareStages(const MoveDamage& damage, bool quoted, Role& user,
                    Role& target) {
  if (damage.hits.empty()) return false;
  const Stat attack =
      user.staged == Stat::kHp ? Stat::kHp : AttackStatOf(damage.move);
  const Stat defense = DefenseStatOf(damage.move);
  const bool moved = user.staged != attack || target.staged != defense;
  user.staged = attack;
  target.staged = defense;
  user.read.Add(AttackStatOf(damage.move));
  target.read.Add(target.staged);
  // A sentence's stage has what Meteor Beam gains as it charges.
  const std::vector<TraceLine>& lines = damage.hits[0].before_roll;
  const auto stage = std::ranges::find(lines, Step::kStage, &TraceLine::step);
  int& given = user.description.stage;
  if (!quoted || !damage.move.Has(kCharges) || stage == lines.end() ||
      stage->modifier <= given || given < 0)
    return moved;
  given -= stage->modifier - given;
  return true;
}

}  // namespace

absl::StatusOr<MoveNotes> TakeNotes(std::string& text) {
  constexpr double kMostPower = 9999;
  MoveNotes notes;
  for (size_t open = text.find('('); open != text.npos;
       open = text.find('(', open + 1)) {
    const size_t close = text.find(')', open);
    if (close != text.npos &&
        ReadNote(text.substr(open + 1, close - open - 1), notes))
      text.replace(open, close - open + 1, " ");
  }
  if (!(notes.power >= 0 && notes.power <= kMostPower))
    return Invalid("the power must be from 1 to ", kMostPower);
  text = std::string(absl::StripAsciiWhitespace(text));
  if (const size_t over = text.rfind(" over ");
      over != text.npos && text.ends_with(" turns")) {
    const std::string count = text.substr(over + 6, text.size() - over - 12);
    if (!absl::SimpleAtoi(count, &notes.turns) || notes.turns < 1 ||
        notes.turns > kMaxUses)
      return Invalid("the turns must be from 1 to ", kMaxUses, ", not ",
                     Quote(count));
    text.resize(over);
  }
  // Pursuit's power already says so.
  if (const size_t at = text.find("switching boosted ");
      at != text.npos && notes.power != 0)
    text.erase(at, 18);
  return notes;
}

absl::StatusOr<std::vector<MoveUse>> ReadNamedUses(
    const std::vector<NamedUse>& named, Scenario& scenario) {
  if (named.size() > kMaxUses)
    return Invalid("at most ", kMaxUses, " moves are allowed");
  const Rules& rules = scenario.rules();
  std::vector<MoveUse> uses;
  for (const NamedUse& each : named) {
    MoveUse& use = uses.emplace_back(each.use);
    POKEROUND_ASSIGN_OR_RETURN(use.move, ReadMove(rules.dex(), each.move,
                                                  scenario.state.at(use.user)));
    POKEROUND_RETURN_IF_ERROR(CheckUse(rules, scenario.state, use));
    POKEROUND_RETURN_IF_ERROR(
        ApplyNotes(rules, scenario.state, each.notes, use));
  }
  return uses;
}

absl::StatusOr<StagedAttacks> StageAttacks(const Format& format, Cast cast,
                                           std::vector<NamedUse> uses,
                                           bool quoted) {
  const Rules& rules = StandardRules(format.rules);
  for (NamedUse& named : uses) {
    Role& user = cast.at(named.use.user);
    Role& target = cast.at(named.use.target);
    POKEROUND_RETURN_IF_ERROR(FindMove(rules.dex(), named, user.description));
    if (quoted)
      ImplyFromMove(rules.dex(), named, user.description, target.description);
    SetStats(rules, named.use.move, user, target);
  }
  POKEROUND_ASSIGN_OR_RETURN(StagedAttacks staged,
                             StageAsGiven(format, cast, uses));
  bool moved = false;
  EnumSet<int, uint8_t> seen;
  for (const MoveUse& use : staged.uses) {
    if (seen.Has(use.user) ||
        rules.dex()[use.move].category == Category::kStatus)
      continue;
    POKEROUND_ASSIGN_OR_RETURN(
        const MoveDamage damage,
        CalculateRolls(rules, staged.scenario.state, use));
    Role spare = cast.at(
        use.target);  // The first attack says what the target's stage is of.
    moved |= MoveBareStages(damage, quoted, cast.at(use.user),
                            seen.empty() ? cast.at(use.target) : spare);
    seen.Add(use.user);
  }
  return moved ? StageAsGiven(format, cast, uses) : staged;
}

}  // namespace pokeround::calc::internal
