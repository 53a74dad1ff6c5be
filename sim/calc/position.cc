#include "sim/calc/position.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "sim/calc/entry.h"
#include "sim/calc/formes.h"
#include "sim/calc/query.h"
#include "sim/calc/scene.h"
#include "sim/choice_text.h"
#include "util/error.h"
#include "util/status_macros.h"

namespace pokeround::calc {
namespace {

std::optional<Format> FormatOfGame(std::string_view name) {
  const std::string id = ToId(name);
  if (id == "gen7battleroyal" || id == "battleroyal") {
    return Format{.name = "gen7battleroyal",
                  .rules = {.game = Game::kGen7, .battle_royal = true},
                  .slots = 2,
                  .level = 50,
                  .level_rule = LevelRule::kLower};
  }
  const std::optional<Format> singles =
      pokeround::internal::FindListedFormat(id + "singles");
  return singles && singles->name == id + "singles" ? singles : std::nullopt;
}

absl::StatusOr<Format> FormatOf(const v1::BattleState& message) {
  POKEROUND_ASSIGN_OR_RETURN(
      Format format,
      internal::Under("format: ", FindCalculatorFormat(message.format())));
  if (format.rules.game == Game::kChampions) {
    v1::BattleState heading;
    heading.set_format(format.name);
    heading.set_phase(message.phase());
    *heading.mutable_rules() = message.rules();
    return FormatOfState(heading);
  }
  if (message.rules().ByteSizeLong() == 0) return format;
  if (!format.rules.battle_royal)
    return FormatFromProto(format.name, message.rules());
  format.rules.research = message.rules().research();
  return format;
}

// False if the message already has it in that forme.
bool WriteFightingForme(const Scenario& scenario, int seat,
                        v1::Pokemon& message) {
  const Battler& given = scenario.state.at(seat);
  if (message.types_size() != 0 || message.stint().has_base_species())
    return false;
  const Battler fighter =
      InFightingForme(scenario.rules(), scenario.state, seat);
  // Without its ability, an Arceus-Fire is still meant to be of that type.
  if (fighter.species == given.species &&
      (fighter.types == given.types || given.ability == Ability::kNone))
    return false;
  message.set_species(NameOf(fighter.species));
  message.mutable_stint()->set_base_species(NameOf(fighter.base_species));
  message.set_ability(NameOf(fighter.ability));
  message.set_item(NameOf(given.item));
  message.set_tera_type(NameOf(given.tera_type));
  for (const Type type : fighter.types) {
    if (type != Type::kNone) message.add_types(NameOf(type));
  }
  for (int i = 0; i < message.moves_size(); ++i)
    message.set_moves(i, NameOf(fighter.moves[i].id));
  return true;
}

absl::Status CheckPhase(const State& state) {
  if (state.phase == Phase::kMoves) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "phase: the calculator needs the start of a turn");
}

}  // namespace

absl::StatusOr<Format> FindCalculatorFormat(std::string_view name) {
  const std::string_view base = name.substr(0, name.find(kPluginMark));
  const std::optional<Format> game = FormatOfGame(base);
  return game ? WithPlugins(*game, name.substr(base.size())) : FindFormat(name);
}

namespace internal {

absl::Status Under(std::string_view path, const absl::Status& status) {
  return pokeround::internal::Under(path, status);
}

v1::Pokemon& AddBystander(v1::BattleState& state, int side) {
  v1::Pokemon& partner =
      *(side == 0 ? state.mutable_p1() : state.mutable_p2())->add_active();
  partner.set_species("Chansey");
  partner.set_ability("");
  partner.mutable_stats()->set_spe(1 +
                                   side);  // A tie would double the outcomes.
  return partner;
}

absl::StatusOr<Scenario> ReadPosition(v1::BattleState message) {
  POKEROUND_ASSIGN_OR_RETURN(const Format format, FormatOf(message));
  v1::Side* sides[] = {message.mutable_p1(), message.mutable_p2()};
  for (int side = 0; side < 2; ++side) {
    if (format.slots == 2 && sides[side]->active_size() == 1)
      AddBystander(message, side);
  }
  const Rules& rules = StandardRules(format.rules);
  POKEROUND_ASSIGN_OR_RETURN(Scenario scenario,
                             StateFromProto(message, rules, format));
  if (message.phase() != v1::BattleState::PHASE_UNSPECIFIED) {
    POKEROUND_RETURN_IF_ERROR(PrepareLivePosition(scenario));
    return scenario;
  }
  POKEROUND_RETURN_IF_ERROR(CheckPhase(scenario.state));
  // By way of the message, so that what it says of HP and stats still holds.
  bool changed = false;
  for (int side = 0; side < 2; ++side) {
    for (int slot = 0; slot < format.slots; ++slot)
      changed |= WriteFightingForme(scenario, 2 * side + slot,
                                    *sides[side]->mutable_active(slot));
  }
  if (changed) {
    POKEROUND_ASSIGN_OR_RETURN(scenario,
                               StateFromProto(message, rules, format));
  }
  WakeStandingEffects(rules, scenario.state);
  return scenario;
}

absl::Status PrepareLivePosition(Scenario& scenario) {
  State& state = scenario.state;
  POKEROUND_RETURN_IF_ERROR(CheckPhase(state));
  // Items are spent, but Supreme Overlord keeps the count that it came in with.
  std::array<uint32_t, kSeats> memories;
  for (int seat = 0; seat < kSeats; ++seat)
    memories[seat] = state.at(seat).ability_memory;
  WakeStandingEffects(scenario.rules(), state);
  for (int seat = 0; seat < kSeats; ++seat)
    state.at(seat).ability_memory = memories[seat];
  return absl::OkStatus();
}

absl::StatusOr<std::vector<MoveUse>> ReadUses(
    const google::protobuf::RepeatedPtrField<v1::Attack>& attacks,
    std::string_view field, int usual_user, Scenario& scenario) {
  if (attacks.size() > kMaxUses) {
    return absl::InvalidArgumentError(
        absl::StrCat(field, ": at most ", kMaxUses, " are allowed"));
  }
  const Rules& rules = scenario.rules();
  const auto seat_of = [&](std::string_view text,
                           int absent) -> absl::StatusOr<int> {
    if (text.empty()) return absent;
    return ParseSeat(rules.dex(), scenario.state, absent / 2, text);
  };
  std::vector<MoveUse> uses;
  for (const v1::Attack& attack : attacks) {
    const std::string path = absl::StrCat(field, "[", uses.size(), "]");
    MoveUse use = {.z_move = attack.z_move(),
                   .critical = attack.critical(),
                   .hits = attack.hits(),
                   .power = attack.power(),
                   .same_turn = attack.same_turn()};
    POKEROUND_ASSIGN_OR_RETURN(
        use.user, Under(path + ".user: ", seat_of(attack.user(), usual_user)));
    POKEROUND_ASSIGN_OR_RETURN(
        use.target, Under(path + ".target: ",
                          seat_of(attack.target(), use.user < 2 ? 2 : 0)));
    POKEROUND_ASSIGN_OR_RETURN(
        use.move,
        Under(path + ".move: ", ReadMove(rules.dex(), attack.move(),
                                         scenario.state.at(use.user))));
    POKEROUND_RETURN_IF_ERROR(
        Under(path + ": ", CheckUse(rules, scenario.state, use)));
    uses.push_back(use);
  }
  return uses;
}

absl::StatusOr<Budget> ReadBudget(double seconds, const Progress& progress) {
  constexpr double kUsualSeconds = 10;
  if (!(seconds >= 0))
    return absl::InvalidArgumentError("seconds: must be above 0");
  return Budget(seconds == 0 ? kUsualSeconds : seconds, progress);
}

}  // namespace internal
}  // namespace pokeround::calc
