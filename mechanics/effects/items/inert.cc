// Items that do nothing in battle, but can be flung, traded or knocked off.

#include "mechanics/effects/kit.h"
#include "mechanics/effects/themes.h"

namespace pokeround::internal {
namespace {

using enum Item;

}  // namespace

void DefineInertItems(RulesBuilder& rules) {
  // clang-format off
  rules.Define({
      kArmorFossil, kAuspiciousArmor, kBeastBall, kBerrySweet, kBigNugget,
      kBottleCap, kCherishBall, kChippedPot, kClawFossil, kCloverSweet,
      kCoverFossil, kCrackedPot, kDawnStone, kDiveBall, kDomeFossil,
      kDragonScale, kDreamBall, kDubiousDisc, kDuskBall, kDuskStone,
      kElectirizer, kFastBall, kFireStone, kFlowerSweet, kFossilizedBird,
      kFossilizedDino, kFossilizedDrake, kFossilizedFish, kFriendBall,
      kGalaricaCuff, kGalaricaWreath, kGoldBottleCap, kGreatBall, kHealBall,
      kHeavyBall, kHelixFossil, kIceStone, kJawFossil, kLeafStone, kLevelBall,
      kLoveBall, kLoveSweet, kLureBall, kLuxuryBall, kMagmarizer,
      kMaliciousArmor, kMasterBall, kMasterpieceTeacup, kMetalAlloy, kMoonBall,
      kMoonStone, kNestBall, kNetBall, kOldAmber, kOvalStone, kParkBall,
      kPlumeFossil, kPokeBall, kPremierBall, kPrettyFeather, kPrismScale,
      kProtector, kQuickBall, kRareBone, kReaperCloth, kRepeatBall,
      kRibbonSweet, kRootFossil, kSachet, kSafariBall, kSailFossil, kShinyStone,
      kSkullFossil, kSportBall, kStarSweet, kStrangeBall, kStrawberrySweet,
      kSunStone, kSweetApple, kSyrupyApple, kTartApple, kThunderStone,
      kTimerBall, kTR00, kTR01, kTR02, kTR03, kTR04, kTR05, kTR06, kTR07, kTR08,
      kTR09, kTR10, kTR11, kTR12, kTR13, kTR14, kTR15, kTR16, kTR17, kTR18,
      kTR19, kTR20, kTR21, kTR22, kTR23, kTR24, kTR25, kTR26, kTR27, kTR28,
      kTR29, kTR30, kTR31, kTR32, kTR33, kTR34, kTR35, kTR36, kTR37, kTR38,
      kTR39, kTR40, kTR41, kTR42, kTR43, kTR44, kTR45, kTR46, kTR47, kTR48,
      kTR49, kTR50, kTR51, kTR52, kTR53, kTR54, kTR55, kTR56, kTR57, kTR58,
      kTR59, kTR60, kTR61, kTR62, kTR63, kTR64, kTR65, kTR66, kTR67, kTR68,
      kTR69, kTR70, kTR71, kTR72, kTR73, kTR74, kTR75, kTR76, kTR77, kTR78,
      kTR79, kTR80, kTR81, kTR82, kTR83, kTR84, kTR85, kTR86, kTR87, kTR88,
      kTR89, kTR90, kTR91, kTR92, kTR93, kTR94, kTR95, kTR96, kTR97, kTR98,
      kTR99, kUltraBall, kUnremarkableTeacup, kUpGrade, kWaterStone,
      kWhippedDream});
  // clang-format on
}

}  // namespace pokeround::internal
