#include "mechanics/teams/team_proto.h"

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/draft.h"

namespace pokeround {
namespace {

using internal::SetDraft;
using internal::Written;

void WriteSpread(const PerStat<uint8_t>& spread, int usual,
                 v1::StatSpread& message) {
  if (spread[Stat::kHp] != usual) message.set_hp(spread[Stat::kHp]);
  if (spread[Stat::kAtk] != usual) message.set_atk(spread[Stat::kAtk]);
  if (spread[Stat::kDef] != usual) message.set_def(spread[Stat::kDef]);
  if (spread[Stat::kSpa] != usual) message.set_spa(spread[Stat::kSpa]);
  if (spread[Stat::kSpd] != usual) message.set_spd(spread[Stat::kSpd]);
  if (spread[Stat::kSpe] != usual) message.set_spe(spread[Stat::kSpe]);
}

SetDraft DraftOf(const v1::PokemonSet& message, std::string_view path) {
  const auto text = [&](std::string_view field, std::string_view value) {
    return Written{std::string(value), absl::StrCat(path, ".", field)};
  };
  const auto number = [&](std::string_view field, bool present, int value) {
    return present ? text(field, absl::StrCat(value)) : Written{};
  };
  const auto spread = [&](const std::string& field,
                          const v1::StatSpread& values) {
    return PerStat<Written>{{
        number(field + ".hp", values.has_hp(), values.hp()),
        number(field + ".atk", values.has_atk(), values.atk()),
        number(field + ".def", values.has_def(), values.def()),
        number(field + ".spa", values.has_spa(), values.spa()),
        number(field + ".spd", values.has_spd(), values.spd()),
        number(field + ".spe", values.has_spe(), values.spe()),
    }};
  };
  SetDraft draft = {
      .nickname = text("nickname", message.nickname()),
      .species = text("species", message.species()),
      .item = text("item", message.item()),
      .ability = text("ability", message.ability()),
      .nature = text("nature", message.nature()),
      .gender = text("gender", message.gender()),
      .level = number("level", message.has_level(), message.level()),
      .happiness =
          number("happiness", message.has_happiness(), message.happiness()),
      .tera_type = text("tera_type", message.tera_type()),
      .hidden_power_type =
          text("hidden_power_type", message.hidden_power_type()),
      .dynamax_level = number("dynamax_level", message.has_dynamax_level(),
                              message.dynamax_level()),
      .gigantamax = number("gigantamax", message.gigantamax(), 1),
      .shiny = number("shiny", message.shiny(), 1),
      .evs = spread("evs", message.evs()),
      .ivs = spread("ivs", message.ivs()),
  };
  for (const std::string& move : message.moves()) {
    draft.moves.push_back(
        text(absl::StrCat("moves[", draft.moves.size(), "]"), move));
  }
  return draft;
}

}  // namespace

v1::PokemonSet SetToProto(const PokemonSet& set, std::string_view nickname) {
  constexpr PokemonSet kDefault;
  const Training& training = set.training;
  v1::PokemonSet message;
  message.set_species(NameOf(set.species));
  message.set_nickname(nickname);
  message.set_ability(set.ability == Ability::kNone ? "No Ability"
                                                    : NameOf(set.ability));
  message.set_item(NameOf(set.item));
  for (Move move : set.moves) {
    if (move != Move::kNone) message.add_moves(NameOf(move));
  }
  message.set_level(training.level);
  message.set_nature(NameOf(training.nature));
  if (training.evs != kDefault.training.evs)
    WriteSpread(training.evs, 0, *message.mutable_evs());
  // In the games without abilities, a set that names no EVs has all of them.
  if (set.ability == Ability::kNone && !message.has_evs())
    message.mutable_evs()->set_hp(0);
  if (training.ivs != kDefault.training.ivs)
    WriteSpread(training.ivs, 31, *message.mutable_ivs());
  if (!set.blank_gender)
    message.set_gender(set.gender == Gender::kNone
                           ? "N"
                           : absl::AsciiStrToUpper(IdOf(set.gender)));
  if (set.happiness != kDefault.happiness) message.set_happiness(set.happiness);
  message.set_tera_type(NameOf(set.tera_type));
  if (message.has_ivs() ||
      set.hidden_power_type != kDefault.hidden_power_type) {
    message.set_hidden_power_type(NameOf(set.hidden_power_type));
  }
  if (set.dynamax_level != kDefault.dynamax_level)
    message.set_dynamax_level(set.dynamax_level);
  message.set_gigantamax(set.gigantamax);
  return message;
}

v1::Team TeamToProto(const NamedTeam& team) {
  v1::Team message;
  message.set_name(team.name);
  for (int i = 0; i < team.team.size; ++i) {
    v1::PokemonSet& member = *message.add_members();
    member = SetToProto(team.team.members[i], team.nicknames[i]);
    member.set_shiny(team.shiny[i]);
  }
  return message;
}

absl::StatusOr<PokemonSet> SetFromProto(const Dex& dex,
                                        const v1::PokemonSet& message,
                                        const TeamOptions& options,
                                        std::string_view path) {
  const absl::StatusOr<NamedTeam> team =
      internal::Resolve(dex, {.sets = {DraftOf(message, path)}}, options);
  if (!team.ok()) return team.status();
  return team->team.members[0];
}

absl::StatusOr<NamedTeam> TeamFromProto(const Dex& dex, const v1::Team& message,
                                        const TeamOptions& options,
                                        std::string_view path) {
  if (message.members().empty() || message.members_size() > kMaxTeamSize) {
    return internal::ErrorAt(absl::StrCat(path, ".members"),
                             "a team has one to six Pokémon, not ",
                             message.members_size());
  }
  internal::TeamDraft draft = {.name = message.name()};
  for (const v1::PokemonSet& member : message.members()) {
    draft.sets.push_back(DraftOf(
        member, absl::StrCat(path, ".members[", draft.sets.size(), "]")));
  }
  return internal::Resolve(dex, draft, options);
}

}  // namespace pokeround
