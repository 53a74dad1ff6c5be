// A Pokémon and its surroundings in the words that players use, such as
// "+1 252+ Atk Choice Band Dragonite in Rain". docs/calculator.md lists them.

#ifndef POKEROUND_SIM_CALC_QUESTIONS_DESCRIPTION_H_
#define POKEROUND_SIM_CALC_QUESTIONS_DESCRIPTION_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "mechanics/formats/format.h"
#include "mechanics/state/enum_set.h"
#include "mechanics/teams/named_team.h"
#include "proto/question.pb.h"

namespace pokeround::calc::internal {

template <typename... Pieces>
absl::Status Invalid(const Pieces&... why) {
  return absl::InvalidArgumentError(absl::StrCat(why...));
}

using StatSet = EnumSet<Stat, uint8_t>;

// How an ability was given. Each implies more than the one before.
enum class Naming : uint8_t {
  kUnnamed,
  kInSet,   // By a paste.
  kNamed,   // One that has to be switched on, such as Flash Fire, is on.
  kQuoted,  // By a calculator's sentence, so its condition holds, as Blaze's.
  kActing,  // After "with": its entry effect has run too.
};

struct Description {
  bool has_hazards() const;
  // Whether the words say anything that a Pokemon message cannot hold.
  bool goes_beyond_pokemon() const;

  v1::Pokemon pokemon;
  v1::Side side;  // Only its conditions and its faints.
  v1::Field field;
  std::vector<std::string> moves;  // Those that the words name, in order.

  int stage = 0;  // One that names no stat.
  StatSet trained;
  Stat raised = Stat::kHp, lowered = Stat::kHp;  // By signs, as in "252+ Atk".

  std::vector<Ability> abilities;  // As read; Settle gives them their holders.
  Naming naming = Naming::kUnnamed;
  Ability ally_ability = Ability::kNone;
  Stat boosted = Stat::kHp;  // By Protosynthesis or Quark Drive, if given.
  std::optional<bool> same_gender;  // As its foe, for Rivalry.
  bool mega = false, critical = false, intimidated = false;
  std::vector<Move> after;  // Moves whose stat changes it has had.

  // Not named by a calculator's sentence, so without effect.
  bool hides_ability = false;
  std::vector<std::string> names;  // Of the effects that the words bring in.
  std::vector<PokemonSet> party;   // The rest of its team, for Beat Up.
};

// The words as they stand: nothing is filled in or checked against the rest.
absl::StatusOr<Description> ReadWords(const Format& format,
                                      std::string_view text);

// Completes what ReadWords gave. With a `team`, the words pick one of its
// members by species, or else the first, and change it.
absl::Status Settle(const Format& format, const Team* team,
                    Description& description);

// Both of the above, for words or for a paste.
absl::StatusOr<Description> ReadDescription(const Format& format,
                                            std::string_view text,
                                            const Team* team,
                                            std::vector<std::string>& warnings);

// For words that name conditions alone. An error begins with "field".
absl::StatusOr<Description> ReadConditions(
    const Format& format,
    const google::protobuf::RepeatedPtrField<std::string>& texts);

inline const TeamOptions kForPositions = {.keep_battle_formes = true,
                                          .require_moves = false};

// At the format's levels. Errors and warnings begin with the file's name.
absl::StatusOr<Team> ReadTeamIn(const Format& format, const v1::TeamFile& file,
                                TeamOptions options,
                                std::vector<std::string>& warnings);

// Of a question's fields of these names. An error begins with the field.
absl::StatusOr<Format> ReadFormat(std::string_view name, bool research);

// What its stone, or Dragon Ascent, would make of it.
std::optional<Species> MegaFormeFor(const Dex& dex, const v1::Pokemon& pokemon);

// What a move surely does to stages: its user's, or else its target's.
Boosts StageChangeOf(const MoveData& move);

void SetByStat(google::protobuf::Message& spread, Stat stat, int value);
bool HasStat(const google::protobuf::Message& spread, Stat stat);

}  // namespace pokeround::calc::internal

#endif  // POKEROUND_SIM_CALC_QUESTIONS_DESCRIPTION_H_
