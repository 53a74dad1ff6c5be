#include "sim/showdown/phrases.h"

#include <climits>
#include <initializer_list>
#include <map>
#include <optional>
#include <string_view>
#include <tuple>

#include "absl/base/no_destructor.h"

namespace pokeround::showdown::internal {
namespace {

using A = Ability;
using F = FieldCondition;
using I = Item;
using M = Move;
using S = SideCondition;
using V = Volatile;
using enum Occasion;

class Phrasebook {
 public:
  Phrasebook() {
    AddVolatiles();
    AddFieldConditions();
    AddEntries();
    AddActivations();
    AddRefusals();
    AddMoves();
    AddChanges();
    AddOlderGames();
  }

  std::optional<std::string_view> Find(Occasion occasion, Effect effect,
                                       int generation) const {
    const auto found =
        phrases_.lower_bound({occasion, effect.index(), generation});
    if (found == phrases_.end()) return std::nullopt;
    const auto& [its_occasion, index, last] = found->first;
    if (its_occasion != occasion || index != effect.index())
      return std::nullopt;
    return found->second;
  }

 private:
  void Add(Occasion occasion, std::string_view phrase,
           std::initializer_list<Effect> effects) {
    for (const Effect effect : effects)
      phrases_[{occasion, effect.index(), last_generation_}] = phrase;
  }

  void AddVolatiles() {
    Add(kStart, "-start|$s|$e",
        {V::kAquaRing,   V::kAttract,     V::kCharge,     V::kConfusion,
         V::kEmbargo,    V::kEncore,      V::kForesight,  V::kMagnetRise,
         V::kMiracleEye, V::kNightmare,   V::kPowerShift, V::kPowerTrick,
         V::kSaltCure,   V::kSmackDown,   V::kSubstitute, V::kSyrupBomb,
         V::kTarShot,    V::kTelekinesis, V::kTorment,    V::kUproar});
    Add(kStart, "-start|$s|move: $e",
        {V::kBide, V::kDragonCheer, V::kFocusEnergy, V::kGMaxChiStrike,
         V::kHealBlock, V::kImprison, V::kIngrain, V::kLaserFocus,
         V::kLeechSeed, V::kNoRetreat, V::kTaunt});
    Add(kStart, "-start|$s|move: $e|[of] $o", {V::kOctolock, V::kYawn});
    Add(kStart, "-start|$s|$e|[of] $o", {V::kCurse});
    Add(kStart, "-start|$s|$e|[silent]", {V::kThroatChop});
    Add(kStart, "-start|$s|ability: Flash Fire", {V::kFlashFire});
    Add(kStart, "-singleturn|$s|Protect",
        {V::kProtect, V::kKingsShield, V::kObstruct, V::kSilkTrap});
    Add(kStart, "-singleturn|$s|move: Protect",
        {V::kBanefulBunker, V::kBurningBulwark, V::kSpikyShield});
    Add(kStart, "-singleturn|$s|$e", {V::kMaxGuard, V::kPowder, V::kSnatch});
    Add(kStart, "-singleturn|$s|move: $e",
        {V::kBeakBlast, V::kElectrify, V::kEndure, V::kFocusPunch, V::kFollowMe,
         V::kMagicCoat, V::kRagePowder, V::kRoost, V::kShellTrap,
         V::kSpotlight});
    Add(kStart, "-singleturn|$s|$e|[of] $o", {V::kHelpingHand});
    Add(kStart, "-singlemove|$s|$e", {V::kDestinyBond, V::kGrudge, V::kRage});
    Add(kStart, "-singlemove|$s|$e|[silent]", {V::kGlaiveRush});
    Add(kStart, "-activate|$s|trapped", {V::kTrapped});
    Add(kStart, "-activate|$s|$C|[of] $o", {V::kPartiallyTrapped, V::kLockOn});
    Add(kStart, "-activate|$s|ability: Commander|[of] $o", {V::kCommanding});
    Add(kStart, "-mustrecharge|$s", {V::kMustRecharge});
    Add(kStart, "-endability|$s", {V::kGastroAcid});
    Add(kStart, "-prepare|$s|$e|$o\n[still]", {V::kSkyDrop});

    Add(kEnd, "-end|$s|$e",
        {V::kConfusion, V::kDisable, V::kEmbargo, V::kEncore, V::kMagnetRise,
         V::kPowerShift, V::kPowerTrick, V::kStockpile, V::kSubstitute,
         V::kTelekinesis, V::kTorment, V::kUproar});
    Add(kEnd, "-end|$s|move: $e", {V::kHealBlock, V::kTaunt});
    Add(kEnd, "-end|$s|$e|[silent]",
        {V::kAttract, V::kCharge, V::kNightmare, V::kSyrupBomb,
         V::kThroatChop});
    Add(kEnd, "-end|$s|move: $e|[silent]", {V::kBide, V::kLaserFocus});
    Add(kEnd, "-end|$s|ability: Flash Fire|[silent]", {V::kFlashFire});

    Add(kEnd, "-end|$s|$e|[from] $C|[of] $s", {V::kLeechSeed});
    Add(kEnd, "-end|$s|$e|[partiallytrapped]|[silent]", {V::kOctolock});
  }

  void AddFieldConditions() {
    Add(kStart, "-sidestart|$p|$e",
        {S::kFirePledge, S::kGMaxCannonade, S::kGMaxVineLash, S::kGMaxVolcalith,
         S::kGMaxWildfire, S::kGrassPledge, S::kMist, S::kReflect,
         S::kSafeguard, S::kSpikes, S::kWaterPledge});
    Add(kEnd, "-sideend|$p|$e",
        {S::kFirePledge, S::kGMaxCannonade, S::kGMaxVineLash, S::kGMaxVolcalith,
         S::kGMaxWildfire, S::kGrassPledge, S::kMist, S::kReflect,
         S::kSafeguard, S::kWaterPledge});
    Add(kStart, "-sidestart|$p|move: $e",
        {S::kAuroraVeil, S::kGMaxSteelsurge, S::kLightScreen, S::kLuckyChant,
         S::kStealthRock, S::kStickyWeb, S::kTailwind, S::kToxicSpikes});
    Add(kEnd, "-sideend|$p|move: $e",
        {S::kAuroraVeil, S::kLightScreen, S::kLuckyChant, S::kTailwind});
    Add(kEnd, "-sideend|$p|$e|[from] $C|[of] $u",
        {S::kGMaxSteelsurge, S::kSpikes, S::kStealthRock, S::kStickyWeb,
         S::kToxicSpikes});
    Add(kStart, "-singleturn|$o|$e",
        {S::kCraftyShield, S::kMatBlock, S::kQuickGuard, S::kWideGuard});

    Add(kStart, "-fieldstart|move: $e|[of] $o",
        {F::kMagicRoom, F::kMudSport, F::kTrickRoom, F::kWaterSport,
         F::kWonderRoom});
    Add(kStart, "-fieldstart|move: $e",
        {F::kGravity, Terrain::kElectric, Terrain::kGrassy, Terrain::kMisty,
         Terrain::kPsychic});
    Add(kEnd, "-fieldend|move: $e",
        {F::kGravity, F::kMagicRoom, F::kMudSport, F::kTrickRoom,
         F::kWaterSport, F::kWonderRoom, Terrain::kElectric, Terrain::kGrassy,
         Terrain::kPsychic});
    Add(kEnd, "-fieldend|$e", {Terrain::kMisty});
    Add(kStart, "-fieldactivate|move: $e", {F::kFairyLock, F::kIonDeluge});

    Add(kStart, "-weather|DeltaStream", {Weather::kStrongWinds});
    Add(kStart, "-weather|DesolateLand", {Weather::kHarshSun});
    Add(kStart, "-weather|PrimordialSea", {Weather::kHeavyRain});
    Add(kStart, "-weather|RainDance", {Weather::kRain});
    Add(kStart, "-weather|SunnyDay", {Weather::kSun});
    Add(kStart, "-weather|$e",
        {Weather::kHail, Weather::kSand, Weather::kSnow});
  }

  // Without a phrase, what is announced is "-ability|$s|$e" or "-item|$s|$e".
  void AddEntries() {
    Add(kEntry, "-ability|$s|As One\n-ability|$s|Unnerve",
        {A::kAsOneGlastrier, A::kAsOneSpectrier});
    Add(kEntry, "-start|$s|ability: $e", {A::kSlowStart});
    Add(kEntry, "-activate|$s|ability: $e\n-start|$s|fallen$v|[silent]",
        {A::kSupremeOverlord});
    Add(kEntry, "-activate|$s|ability: $e", {A::kZeroToHero});
  }

  // Without a phrase, an effect that acts is "-activate|$s|$C".
  void AddActivations() {
    Add(kActs, "-ability|$s|$c",
        {A::kAnticipation, A::kCottonDown, A::kGooey, A::kMirrorArmor,
         A::kPerishBody, A::kSturdy, A::kSupersweetSyrup, A::kTanglingHair,
         A::kTeraformZero});
    Add(kActs, "-ability|$s|$c|boost", {A::kIntimidate});
    Add(kActs, "-item|$s|$e|[from] $C|[of] $o", {A::kFrisk});
    Add(kActs, "-activate|$s|$C|$e", {M::kSketch});
    Add(kActs, "-activate|$s|$C\n-enditem|$s|$e|[eat]", {A::kCudChew});
    Add(kActs, "-end|$s|$C", {A::kNeutralizingGas});
    Add(kActs, "-activate|$s|$C|$e|[consumed]", {I::kLeppaBerry});
    Add(kActs, "-activate|$s|move: $c",
        {V::kDestinyBond, V::kEndure, V::kPursuit, V::kBide, S::kStickyWeb});
    Add(kActs, "-activate|$s|move: $c|[of] $o", {V::kAttract, V::kSnatch});
    Add(kActs, "-activate|$s|move: $c|$e", {V::kGrudge});
    Add(kActs, "-activate|$s|move: $c\n[still]", {V::kPowder});
    Add(kActs, "-activate|$s|move: $c|[damage]", {V::kSubstitute});
    Add(kActs, "-activate|$s|$C|$e|$v",
        {M::kEerieSpell, M::kGMaxDepletion, M::kSpite});
    Add(kActs, "-start|$s|$c", {V::kCharge, M::kAutotomize});
    Add(kActs, "-start|$s|$c|$e", {M::kMimic});
    Add(kActs, "-start|$s|move: $c", {V::kLaserFocus});
    Add(kActs, "-start|$s|stockpile$v", {V::kStockpile});
    Add(kActs, "-end|$s|$c", {A::kSlowStart});
    Add(kActs, "-activate|$s|$C|$e|[of] $o", {A::kForewarn});
    Add(kActs, "-waiting|$s|$o",
        {M::kFirePledge, M::kGrassPledge, M::kWaterPledge});
  }

  void AddRefusals() {
    Add(kCant, "cant|$s|$c",
        {Status::kFreeze, Status::kParalysis, Status::kSleep, V::kAttract});
    Add(kCant, "cant|$s|flinch", {V::kFlinch});
    Add(kCant, "cant|$s|recharge", {V::kMustRecharge});
    Add(kCant, "cant|$s|$c|$e", {V::kDisable, M::kFocusPunch});
    Add(kCant, "cant|$s|move: $c|$e",
        {V::kHealBlock, V::kImprison, V::kTaunt, F::kGravity});
    Add(kCant, "cant|$s|move: $c", {V::kThroatChop});
    Add(kCant, "[still]\ncant|$H|$C|$e|[of] $s",
        {A::kArmorTail, A::kDamp, A::kDazzling, A::kQueenlyMajesty});

    Add(kImmune, "-activate|$s|$C", {A::kTelepathy});
    Add(kImmune, "-activate|$s|$C|$m", {I::kSafetyGoggles});
    Add(kImmune, "-activate|$s|move: $c", {Terrain::kPsychic});

    Add(kBlocked, "-activate|$s|move: $c",
        {V::kMaxGuard, S::kCraftyShield, S::kQuickGuard, S::kWideGuard});
    Add(kBlocked, "-activate|$s|move: $c|$m", {S::kMatBlock});

    for (const Occasion occasion : {kRefused, kWarded}) {
      Add(occasion, "-block|$s|$C|[of] $h",
          {A::kAromaVeil, A::kFlowerVeil, A::kSweetVeil});
      Add(occasion, "-activate|$s|move: $c",
          {Terrain::kElectric, Terrain::kMisty, S::kSafeguard});
      Add(occasion, "-immune|$s|[from] $C",
          {A::kInsomnia, A::kLeafGuard, A::kPurifyingSalt, A::kShieldsDown,
           A::kVitalSpirit});
    }
    Add(kRefused, "-immune|$s|[from] $C",
        {A::kComatose, A::kImmunity, A::kLimber, A::kPastelVeil,
         A::kThermalExchange, A::kWaterBubble, A::kWaterVeil});
    Add(kRefused, "-fail|$s|slp|[from] $c", {V::kUproar});
    Add(kRefused, "-message|Sleep Clause Mod activated.", {Rule::kSleepClause});
    Add(kWarded, "-immune|$s|confusion|[from] $C", {A::kOwnTempo});
  }

  void AddMoves() {
    Add(kHit, "-activate|$s|$C", {M::kAromatherapy, M::kHealBell});
    Add(kHit, "-activate|$o|$C", {M::kCelebrate});
    Add(kHit, "-fieldactivate|$C", {M::kTeatime});
    Add(kHit, "-nothing", {M::kSplash});

    Add(kApplied, "-activate|$o|$C", {M::kAfterYou, M::kQuash});
    Add(kApplied, "-activate|$s|$C|[of] $o",
        {M::kGuardSplit, M::kPowerSplit, M::kSpeedSwap});
    Add(kApplied, "-swapsideconditions\n-activate|$s|$C", {M::kCourtChange});
    Add(kApplied, "-singleturn|$o|$C|[of] $s", {M::kInstruct});
    Add(kApplied, "-fieldactivate|$C", {M::kPerishSong});
    Add(kApplied, "-clearallboost", {M::kHaze});
    Add(kApplied, "-copyboost|$s|$o|[from] $C", {M::kPsychUp});
    Add(kApplied, "-swapboost|$s|$o|atk, spa|[from] $C", {M::kPowerSwap});
    Add(kApplied, "-swapboost|$s|$o|def, spd|[from] $C", {M::kGuardSwap});
    Add(kApplied, "-swapboost|$s|$o|[from] $C", {M::kHeartSwap});
    Add(kApplied, "-invertboost|$o|[from] $C", {M::kTopsyTurvy});

    Add(kFailed, "[still]\n-fail|$s|$C", {M::kAuraWheel, M::kHyperspaceFury});
    Add(kFailed, "-fail|$s|$C", {M::kDarkVoid});
    Add(kFailed, "-fail|$o", {M::kSoak});
    Add(kFailed, "", {M::kMinimize});
    Add(kFailed, "-fail|$s|Dynamax\n[still]",
        {M::kHeatCrash, M::kHeavySlam, M::kLowKick});
    Add(kFailed, "-fail|$s|$C|[from] Dynamax\n[still]", {M::kGrassKnot});
    Add(kFailed, "-fail|$s|$m|[from] Desolate Land\n[still]",
        {Weather::kHarshSun});
    Add(kFailed, "-fail|$s|$m|[from] Primordial Sea\n[still]",
        {Weather::kHeavyRain});

    Add(kStopped, "-fail|$s|$C\n[still]", {M::kBurnUp, M::kDoubleShock});
    Add(kStopped, "[still]\ncant|$s|$c|$c", {M::kShellTrap});
    Add(kStopped, "[still]\ncant|$s|move: Heal Block|$c", {M::kPollenPuff});
  }

  // An empty phrase is for what another line tells, or what stays secret.
  void AddChanges() {
    Add(kSetBoosts, "",
        {M::kGuardSwap, M::kHaze, M::kHeartSwap, M::kPowerSwap, M::kPsychUp,
         M::kSpectralThief, M::kTopsyTurvy, M::kTransform, A::kImposter});
    Add(kSetBoosts, "-clearboost|$s", {M::kClearSmog});
    Add(kSetBoosts, "-clearboost|$s|[from] $C|[of] $o", {A::kCuriousMedicine});
    Add(kSetBoosts, "-copyboost|$s|$o|[from] $C", {A::kCostar});
    Add(kSetBoosts, "-clearnegativeboost|$s|[zeffect]", {Rule::kZPower});
    Add(kSetBoosts, "-clearnegativeboost|$s|[silent]", {I::kWhiteHerb});

    Add(kItemTaken, "",
        {M::kBestow, M::kCovet, M::kNaturalGift, M::kSwitcheroo, M::kThief,
         M::kTrick, A::kMagician, A::kPickpocket, A::kSymbiosis,
         I::kStickyBarb});
    Add(kItemTaken, "-enditem|$s|$e|[from] $C|[of] $u",
        {M::kCorrosiveGas, M::kKnockOff});
    Add(kItemTaken, "-enditem|$s|$e|[from] stealeat|[move] $c|[of] $u",
        {M::kBugBite, M::kPluck});
    Add(kItemTaken, "-enditem|$s|$e|[from] move: Fling", {V::kFling});
    Add(kItemTaken, "-enditem|$s|$e", {I::kAirBalloon});

    // Here $o is who had the item.
    Add(kItemGained, "", {M::kSwitcheroo, M::kTrick, I::kStickyBarb});
    Add(kItemGained, "-item|$s|$e|[from] $C|[of] $o",
        {M::kBestow, M::kCovet, A::kMagician});
    Add(kItemGained,
        "-enditem|$o|$e|[silent]|[from] $C|[of] $s\n-item|$s|$e|[from] $C|[of] "
        "$o",
        {M::kThief});
    Add(kItemGained,
        "-enditem|$o|$e|[silent]|[from] $C|[of] $o\n-item|$s|$e|[from] $C|[of] "
        "$o",
        {A::kPickpocket});
    Add(kItemGained, "-activate|$o|$C|$e|[of] $s", {A::kSymbiosis});

    Add(kForme, "-formechange|$s|$e|[msg]|[from] $C",
        {A::kFlowerGift, A::kForecast});
    Add(kForme, "-formechange|$s|$e|[msg]", {M::kRelicSong});
    Add(kForme, "-formechange|$s|$e|", {A::kGulpMissile});
  }

  void AddOlderGames() {
    last_generation_ = 5;
    Add(kActs, "-activate|$s|$c|[damage]", {V::kSubstitute});
    Add(kActs, "-item||$e|[from] $C|[of] $o", {A::kFrisk});
    Add(kActs, "-activate|$s|$C|$e", {A::kForewarn});
    Add(kStart, "-start|$o|$e", {F::kMudSport});
    Add(kStart, "-start|$o|move: $e", {F::kWaterSport});
    Add(kEnd, "", {F::kMudSport, F::kWaterSport});

    last_generation_ = 4;
    Add(kActs, "-activate|$s|move: Mimic|$e", {M::kMimic, M::kSketch});
    Add(kBlocked, "-activate|$s|Protect", {V::kProtect});
    Add(kHit, "-cureteam|$s|[from] $C", {M::kAromatherapy});
    Add(kFailed, "-fail|$s", {M::kFeint, M::kSuckerPunch});
    Add(kCant, "[still]\ncant|$s|$c|$c", {M::kFocusPunch});

    last_generation_ = 3;
    Add(kEnd, "-end|$s|move: $e|[silent]", {V::kTaunt});

    last_generation_ = 2;
    Add(kHit, "-cureteam|$s|[from] $C", {M::kHealBell});
    Add(kStart, "-start|$s|$e", {S::kMist});
    Add(kEnd, "", {S::kMist});
    Add(kItemGained, "-item|$s|$e|[from] $C|[of] $o", {M::kThief});

    last_generation_ = 1;
    Add(kStart, "-start|$s|$e", {S::kLightScreen, S::kReflect, V::kBide});
    Add(kStart, "", {V::kPartiallyTrapped, V::kRage});
    Add(kEnd, "", {S::kLightScreen, S::kReflect, V::kBide});
    Add(kActs, "-activate|$s|$c", {V::kBide});
    Add(kActs, "-start|$s|$c|$e", {M::kMimic});
    Add(kCant, "cant|$s|partiallytrapped", {V::kPartiallyTrapped});
    Add(kHit, "-activate|$s|$C\n-clearallboost|[silent]", {M::kHaze});
    Add(kApplied, "", {M::kHaze});
  }

  // A game takes the phrase with the earliest last generation that includes it.
  std::map<std::tuple<Occasion, int, int>, std::string_view> phrases_;
  int last_generation_ = INT_MAX;
};

}  // namespace

std::optional<std::string_view> PhraseFor(Occasion occasion, Effect effect,
                                          int generation) {
  static const absl::NoDestructor<Phrasebook> kPhrasebook;
  return kPhrasebook->Find(occasion, effect, generation);
}

}  // namespace pokeround::showdown::internal
