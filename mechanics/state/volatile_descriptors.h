// For each volatile: the fields that it keeps, their ranges and defaults, who
// may know them, and how they are drawn for one who may not. Storage, state
// files, views and sampled worlds all read this table.

#ifndef POKEROUND_MECHANICS_STATE_VOLATILE_DESCRIPTORS_H_
#define POKEROUND_MECHANICS_STATE_VOLATILE_DESCRIPTORS_H_

#include <array>
#include <cstdint>

#include "mechanics/dex/dex.h"

namespace pokeround::internal {

enum class Secrecy : uint8_t { kPublic, kFromFoes, kFromBoth };

struct VolatileDescriptor {
  struct Range {
    uint8_t least = 0, most = 0;
  };
  // Ends of turn left; 0 for no limit. One that always ends with the turn keeps
  // none. The rules give the default.
  struct Turns {
    bool kept = false;
    Secrecy secrecy = Secrecy::kPublic;
    Range drawn = {};  // At the start of a turn.
  };
  enum class Counts : uint8_t {
    kNothing,
    kNumber,
    kStat,        // By default its highest.
    kSeat,        // By default the one across, as for the next but one.
    kSeatOrZero,  // A seat plus 1.
    kLocation,    // Plus 2.
  };
  struct Count {
    // A further number, which is stored times `unit`.
    struct Part {
      uint8_t unit = 0, most = 0;
    };
    Counts of = Counts::kNothing;
    Range range = {};
    uint8_t usual = 0;
    std::array<Part, 2> parts = {};
    const char* expected = nullptr;  // With parts, the error's words.
    Secrecy secrecy = Secrecy::kPublic;
    uint8_t public_bits = 0;  // These show all the same.
    Range drawn = {};
    uint8_t most_before_gen6 = 0;  // If that is more.
  };
  // HP. A secret one is taken to be the default.
  struct Amount {
    bool kept = false;
    uint8_t usual_part = 0;  // Of its holder's HP; 0 for none.
    Secrecy secrecy = Secrecy::kPublic;
  };
  // By default its holder's last.
  enum class NamesMove : uint8_t { kNo, kYes, kMaybe };
  // The other Pokémon involved, by its default.
  enum class Source : uint8_t { kNotKept, kFoe, kAlly, kNobody };

  Volatile id = Volatile::kNone;
  // Of its being there, which can give away an item, a choice or a draw.
  Secrecy secrecy = Secrecy::kPublic;
  Turns turns = {};
  Count count = {};
  Amount amount = {};
  NamesMove move = NamesMove::kNo;
  Source source = Source::kNotKept;
};

// One that is not listed is public, and keeps nothing.
inline constexpr auto kVolatileDescriptors = [] {
  using D = VolatileDescriptor;
  using enum Volatile;
  using enum Secrecy;
  using enum D::Counts;
  using enum D::NamesMove;
  using enum D::Source;
  constexpr D::Turns kTimed = {true};
  constexpr D::Count kBoostedStat = {
      .of = kStat,
      .range = {1, 5},
      .parts = {{{8, 1}}},
      .expected = "expected a stat from 1 to 5, plus 8 for Booster Energy"};
  const auto number = [](uint8_t least, uint8_t most, uint8_t usual,
                         uint8_t older = 0) {
    return D::Count{.of = kNumber,
                    .range = {least, most},
                    .usual = usual,
                    .most_before_gen6 = older};
  };
  // clang-format off
  return std::to_array<D>({
      // Uses in a row.
      {.id = kAllySwitch, .turns = kTimed, .count = number(1, 6, 1)},
      {.id = kAttract, .source = kFoe},
      {.id = kBide, .turns = kTimed,
       .amount = {.kept = true, .secrecy = kFromFoes}, .source = kNobody},
      {.id = kBounce, .turns = kTimed},
      {.id = kChoiceLock, .secrecy = kFromFoes, .move = kYes},
      {.id = kCommanded, .source = kAlly},
      // Move attempts until it ends.
      {.id = kConfusion,
       .count = {.of = kNumber, .range = {1, 5}, .usual = 3,
                 .secrecy = kFromBoth, .drawn = {1, 4}, .most_before_gen6 = 255}},
      // The attacker, and the damage to be returned.
      {.id = kCounter, .secrecy = kFromFoes, .count = {kSeatOrZero},
       .amount = {true}},
      {.id = kDig, .turns = kTimed},
      {.id = kDisable, .turns = kTimed, .move = kYes},
      {.id = kDive, .turns = kTimed},
      // Critical stages.
      {.id = kDragonCheer, .count = number(1, 2, 1)},
      // Turns spent.
      {.id = kDynamax, .count = number(0, 3, 0)},
      {.id = kEmbargo, .turns = kTimed},
      {.id = kEncore, .turns = kTimed, .move = kYes},
      {.id = kFlinch, .secrecy = kFromFoes},
      {.id = kFly, .turns = kTimed},
      // 1 once focus is lost.
      {.id = kFocusPunch, .count = number(0, 1, 0)},
      // Doublings.
      {.id = kFuryCutter, .turns = kTimed, .count = number(0, 2, 0, 4)},
      // Critical stages.
      {.id = kGMaxChiStrike, .count = number(0, 3, 1)},
      {.id = kHealBlock, .turns = kTimed},
      // Helping Hands received.
      {.id = kHelpingHand, .count = number(0, 4, 1)},
      {.id = kLaserFocus, .turns = kTimed},
      // Whom it heals.
      {.id = kLeechSeed, .count = {kSeat}},
      // Turns of the rampage left.
      {.id = kLockedMove, .turns = {true, kFromBoth, {1, 1}},
       .count = {.of = kNumber, .range = {0, 3}, .usual = 1,
                 .secrecy = kFromBoth, .drawn = {1, 2}},
       .move = kYes},
      {.id = kLockOn, .turns = kTimed, .source = kFoe},
      // 1 if Prankster raised it.
      {.id = kMagicCoat, .count = number(0, 1, 0)},
      {.id = kMagnetRise, .turns = kTimed},
      // Repeats.
      {.id = kMetronome, .secrecy = kFromFoes, .count = number(0, 5, 0, 245),
       .move = kMaybe},
      {.id = kMicleBerry, .turns = kTimed},
      {.id = kMirrorCoat, .secrecy = kFromFoes, .count = {kSeatOrZero},
       .amount = {true}},
      {.id = kMustRecharge, .turns = kTimed},
      {.id = kOctolock, .source = kFoe},
      // Bit 0: Binding Band. Bit 1: it outlasts its source.
      {.id = kPartiallyTrapped, .turns = {true, kFromBoth, {1, 4}},
       .count = {.of = kNumber, .range = {0, 3}, .secrecy = kFromBoth,
                 .public_bits = 2},
       .source = kFoe},
      {.id = kPerishSong, .turns = kTimed},
      {.id = kPhantomForce, .turns = kTimed},
      {.id = kProtosynthesis, .count = kBoostedStat},
      // A bit for the position of each foe in pursuit.
      {.id = kPursuit, .secrecy = kFromBoth, .count = number(0, 3, 0)},
      {.id = kQuarkDrive, .count = kBoostedStat},
      {.id = kRollout, .turns = kTimed,
       .count = {kNumber, {0, 5}, 1 + 8, {{{8, 5}}},
                 "expected up to 5 hits, plus 8 times up to 5 doublings"},
       .move = kYes},
      // Doublings.
      {.id = kRolloutStorage, .turns = kTimed, .count = number(0, 4, 0)},
      // 1 once it is sprung.
      {.id = kShellTrap, .count = number(0, 1, 0)},
      {.id = kSkyDrop, .turns = kTimed, .source = kFoe},
      // Successes in a row.
      {.id = kStall, .turns = kTimed, .count = number(1, 6, 1, 8)},
      // The stages are those gained, in Defense and then in Sp. Def.
      {.id = kStockpile,
       .count = {kNumber, {1, 3}, 1, {{{4, 3}, {16, 3}}},
                 "expected 1 to 3 layers, plus 4 and 16 times the stages"}},
      {.id = kSubstitute, .amount = {true, 4, kFromBoth}},
      {.id = kSyrupBomb, .turns = kTimed, .source = kFoe},
      {.id = kTaunt, .turns = kTimed},
      {.id = kTelekinesis, .turns = kTimed},
      {.id = kThroatChop, .turns = kTimed},
      {.id = kTorment, .turns = kTimed},
      {.id = kTrapped, .source = kFoe},
      {.id = kTruant, .secrecy = kFromFoes},
      // Its target.
      {.id = kTwoTurnMove, .turns = kTimed,
       .count = {.of = kLocation, .secrecy = kFromFoes, .drawn = {3, 3}},
       .move = kYes},
      {.id = kUnburden, .secrecy = kFromFoes},
      {.id = kUproar, .turns = kTimed},
      {.id = kYawn, .turns = kTimed, .source = kFoe},
  });
  // clang-format on
}();

constexpr VolatileDescriptor DescriptorOf(Volatile id) {
  for (const VolatileDescriptor& descriptor : kVolatileDescriptors) {
    if (descriptor.id == id) return descriptor;
  }
  return {id};
}

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_STATE_VOLATILE_DESCRIPTORS_H_
