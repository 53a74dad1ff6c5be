// The lasting states that a Pokémon, a slot, a side or the field can be in.

#ifndef POKEROUND_MECHANICS_DEX_CONDITIONS_H_
#define POKEROUND_MECHANICS_DEX_CONDITIONS_H_

#include <cstdint>

// Each list is the one source of an enum and of its names. A name's id (its
// lower-case letters) is what files store, so names never change.
// clang-format off
#define POKEROUND_STATUSES(X) \
  X(Burn, "brn") X(Freeze, "frz") X(Paralysis, "par") X(Poison, "psn") \
  X(Sleep, "slp") X(Toxic, "tox")

// In order of id, which is the order that tied effects of one holder run in.
#define POKEROUND_VOLATILES(X) \
  X(AllySwitch) X(AquaRing) X(Attract) X(BanefulBunker) X(BeakBlast) X(Bide) \
  X(Bounce) X(BurningBulwark) X(Charge) X(ChoiceLock) X(Commanded) \
  X(Commanding) X(Confusion) X(Counter) X(Curse) X(DefenseCurl) \
  X(DestinyBond) X(Dig) X(Disable) X(Dive) X(DragonCheer) X(Dynamax) \
  X(Electrify) X(Embargo) X(Encore) X(Endure) X(FlashFire) X(Flinch) X(Fling) \
  X(Fly) X(FocusEnergy) X(FocusPunch) X(FollowMe) X(Foresight) X(FuryCutter) \
  X(GastroAcid) X(Gem) X(GlaiveRush) X(GMaxChiStrike) X(Grudge) X(HealBlock) \
  X(HelpingHand) X(Imprison) X(Ingrain) X(KingsShield) X(LaserFocus) \
  X(LeechSeed) X(LockedMove) X(LockOn) X(MagicCoat) X(MagnetRise) X(MaxGuard) \
  X(MeFirst) X(Metronome) X(MicleBerry) X(Minimize) X(MiracleEye) \
  X(MirrorCoat) X(MustRecharge) X(Nightmare) X(NoRetreat) X(Obstruct) \
  X(Octolock) X(PartiallyTrapped) X(PerishSong) X(PhantomForce) X(Powder) \
  X(PowerShift) X(PowerTrick) X(Protect) X(Protosynthesis) X(Pursuit) \
  X(QuarkDrive) X(Rage) X(RagePowder) X(Rollout) X(RolloutStorage) X(Roost) \
  X(SaltCure) X(ShellTrap) X(SilkTrap) X(SkyDrop) X(SmackDown) X(Snatch) \
  X(SparklingAria) X(SpikyShield) X(Spotlight) X(Stall) X(Stockpile) \
  X(Substitute) X(SyrupBomb) X(TarShot) X(Taunt) X(Telekinesis) X(ThroatChop) \
  X(Torment) X(Trapped) X(Truant) X(TwoTurnMove) X(Unburden) X(Uproar) \
  X(Yawn)

#define POKEROUND_SLOT_CONDITIONS(X) \
  X(FutureMove) X(HealingWish) X(HealReplacement) X(LunarDance) \
  X(RevivalBlessing) X(Wish)

#define POKEROUND_SIDE_CONDITIONS(X) \
  X(AuroraVeil) X(CraftyShield) X(FirePledge) X(GMaxCannonade) \
  X(GMaxSteelsurge) X(GMaxVineLash) X(GMaxVolcalith) X(GMaxWildfire) \
  X(GrassPledge) X(LightScreen) X(LuckyChant) X(MatBlock) X(Mist) \
  X(QuickGuard) X(Reflect) X(Safeguard) X(Spikes) X(StealthRock) X(StickyWeb) \
  X(Tailwind) X(ToxicSpikes) X(WaterPledge) X(WideGuard)

#define POKEROUND_FIELD_CONDITIONS(X) \
  X(EchoedVoice) X(FairyLock) X(Gravity) X(IonDeluge) X(MagicRoom) \
  X(MudSport) X(TrickRoom) X(WaterSport) X(WonderRoom)

#define POKEROUND_WEATHERS(X) \
  X(StrongWinds, "deltastream") X(HarshSun, "desolateland") X(Hail, "hail") \
  X(HeavyRain, "primordialsea") X(Rain, "raindance") X(Sand, "sandstorm") \
  X(Snow, "snowscape") X(Sun, "sunnyday")

#define POKEROUND_TERRAINS(X) \
  X(Electric, "electricterrain") X(Grassy, "grassyterrain") \
  X(Misty, "mistyterrain") X(Psychic, "psychicterrain")
// clang-format on

namespace pokeround {

#define POKEROUND_ENUMERATOR(name, ...) k##name,
#define POKEROUND_ENUM(name, list) \
  enum class name : uint8_t { kNone, list(POKEROUND_ENUMERATOR) kCount }
POKEROUND_ENUM(Status, POKEROUND_STATUSES);
POKEROUND_ENUM(Volatile, POKEROUND_VOLATILES);
POKEROUND_ENUM(SlotCondition, POKEROUND_SLOT_CONDITIONS);
POKEROUND_ENUM(SideCondition, POKEROUND_SIDE_CONDITIONS);
POKEROUND_ENUM(FieldCondition, POKEROUND_FIELD_CONDITIONS);
POKEROUND_ENUM(Weather, POKEROUND_WEATHERS);
POKEROUND_ENUM(Terrain, POKEROUND_TERRAINS);
#undef POKEROUND_ENUM
#undef POKEROUND_ENUMERATOR

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_DEX_CONDITIONS_H_
