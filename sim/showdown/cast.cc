#include "sim/showdown/cast.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "mechanics/rules/effect_names.h"
#include "sim/public_formes.h"
#include "sim/public_hp.h"
#include "util/text.h"

namespace pokeround::showdown::internal {
namespace {

constexpr int kLongestNickname = 18;

std::string DetailsAt(const State& state, MonId id, int level) {
  const Pokemon& mon = MemberIn(state, id);
  const Battler* seated = Seated(state, id);
  const Species species = pokeround::internal::AsListed(
      seated != nullptr ? seated->base_species : mon.species);
  std::string details(NameOf(species));
  if (level != 100) absl::StrAppend(&details, ", L", level);
  if (mon.gender != Gender::kNone)
    details += mon.gender == Gender::kMale ? ", M" : ", F";
  return details;
}

MonId ShownAs(const State& state, MonId id) {
  const Battler* seated = Seated(state, id);
  return seated != nullptr && seated->illusion != MonId::kNone
             ? seated->illusion
             : id;
}

std::string WithStatus(const Pokemon& mon, std::string_view hp) {
  if (mon.hp == 0) return "0 fnt";
  return absl::StrCat(hp, mon.status == Status::kNone ? "" : " ",
                      IdOf(mon.status));
}

}  // namespace

std::string AsField(std::string_view text, int most) {
  std::string bytes(text);
  std::ranges::replace_if(bytes, absl::ascii_iscntrl, ' ');
  std::string field =
      absl::StrReplaceAll(DecodeText(bytes).value_or(""), {{"|", "¦"},
                                                           {"\n", " "},
                                                           {"\u0085", " "},
                                                           {"\u2028", " "},
                                                           {"\u2029", " "}});
  // A character begins at each byte that does not continue one.
  field.erase(
      std::ranges::find_if(
          field,
          [&](char byte) { return (byte & 0xc0) != 0x80 && most-- == 0; }),
      field.end());
  absl::StripAsciiWhitespace(&field);
  return field;
}

std::string_view SideId(int side) { return side == 0 ? "p1" : "p2"; }

std::string PlayerName(int side, const Player& player) {
  const std::string name = AsField(player.name);
  return name.empty() ? absl::StrCat("Player ", side + 1) : name;
}

const Pokemon& MemberIn(const State& state, MonId id) {
  const Side& side = state.sides[SideOf(id)];
  return side.at(side.PositionOf(id));
}

const Battler* Seated(const State& state, MonId id) {
  const Side& side = state.sides[SideOf(id)];
  for (int i = 0; i < side.slots; ++i) {
    if (side.active[i].id == id) return &side.active[i];
  }
  return nullptr;
}

std::string Details(const State& state, MonId id) {
  return DetailsAt(state, id, MemberIn(state, id).level());
}

std::string ShownDetails(const Rules& rules, const State& state, MonId id) {
  const Pokemon& mon = MemberIn(state, id);
  const MonId model = ShownAs(state, id);
  return absl::StrCat(
      DetailsAt(
          state, model,
          MemberIn(state, rules.settings().illusion_level_mod ? model : id)
              .level()),
      mon.tera() == Type::kNone ? "" : ", tera:", NameOf(mon.tera()));
}

std::string ExactHealth(const Pokemon& mon) {
  return WithStatus(mon, absl::StrCat(mon.hp, "/", mon.max_hp));
}

std::string PublicHealth(Game game, const Pokemon& mon) {
  const int percent = HpPercent(game, mon.hp, mon.max_hp);
  if (game != Game::kChampions)
    return WithStatus(mon, absl::StrCat(percent, "/100"));
  // Where the number leaves the bar's colour open, a letter gives it.
  std::string_view colour;
  if (percent == 20) colour = mon.HpAtMost(1, 5) ? "r" : "y";
  if (percent == 50) colour = mon.HpAtMost(1, 2) ? "y" : "g";
  return WithStatus(mon, absl::StrCat(percent, "/100", colour));
}

std::string_view Title(Effect effect) {
  if (effect.Is(EffectKind::kStatus) || effect == Volatile::kConfusion)
    return IdOf(effect);
  if (effect.kind() < EffectKind::kVolatile ||
      effect.kind() > EffectKind::kTerrain)
    return NameOf(effect);
  // A condition is named after its move, if it has one.
  for (int i = 1; i < kCountOf<Move>; ++i) {
    const auto move = static_cast<Move>(i);
    if (IdOf(move) == IdOf(effect)) return NameOf(move);
  }
  return NameOf(effect);
}

std::string FullTitle(Effect effect) {
  const bool prefixed = effect.Is(EffectKind::kMove) ||
                        effect.Is(EffectKind::kAbility) ||
                        effect.Is(EffectKind::kItem);
  return prefixed ? absl::StrCat(NameOf(effect.kind()), ": ", Title(effect))
                  : std::string(Title(effect));
}

Cast::Cast(const Dex& dex, const std::array<Player, 2>& players,
           const State& state) {
  for (int n = 0; n < 2; ++n) {
    players_[n] = PlayerName(n, players[n]);
    for (int i = 0; i < state.sides[n].size; ++i) {
      const Pokemon& mon = state.sides[n].at(i);
      const std::string& nickname = players[n].team.nicknames[MemberOf(mon.id)];
      std::string& name = names_[n][MemberOf(mon.id)];
      name = AsField(nickname, kLongestNickname);
      if (name.empty() || nickname == NameOf(mon.set_species))
        name = NameOf(dex[mon.set_species].base_species);
    }
  }
}

std::string Cast::SideIdent(int side) const {
  return absl::StrCat(SideId(side), ": ", players_[side]);
}

std::string Cast::PartyIdent(MonId id) const {
  return absl::StrCat(SideId(SideOf(id)), ": ", name(id));
}

std::string Cast::Ident(const State& state, MonId id) const {
  const Battler* seated = Seated(state, id);
  if (seated == nullptr || !seated->on_field()) return PartyIdent(id);
  return absl::StrCat(
      SideId(SideOf(id)),
      seated->position() == 0 ? "a: " : "b: ", name(ShownAs(state, id)));
}

}  // namespace pokeround::showdown::internal
