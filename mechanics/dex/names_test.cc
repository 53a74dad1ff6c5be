#include "mechanics/dex/names.h"

#include <string>
#include <string_view>

#include "gtest/gtest.h"

namespace pokeround {
namespace {

template <typename T>
std::string ErrorOf(std::string_view name) {
  return std::string(Lookup<T>(name).status().message());
}

template <typename T>
void ExpectRoundTrips(int last = kCountOf<T> - 1) {
  for (int i = 1; i <= last; ++i) {
    const auto value = static_cast<T>(i);
    EXPECT_EQ(Lookup<T>(NameOf(value)).value_or(T{}), value) << NameOf(value);
    EXPECT_EQ(Lookup<T>(IdOf(value)).value_or(T{}), value) << IdOf(value);
  }
}

TEST(NamesTest, EveryNameAndIdLeadsBack) {
  ExpectRoundTrips<Species>();
  ExpectRoundTrips<Move>();
  ExpectRoundTrips<Ability>();
  ExpectRoundTrips<Item>();
  ExpectRoundTrips<Nature>();
  ExpectRoundTrips<Type>();
  ExpectRoundTrips<Stat>();
  ExpectRoundTrips<Status>();
  ExpectRoundTrips<Volatile>();
  ExpectRoundTrips<SlotCondition>();
  ExpectRoundTrips<SideCondition>();
  ExpectRoundTrips<FieldCondition>();
  ExpectRoundTrips<Weather>();
  ExpectRoundTrips<Terrain>();
  ExpectRoundTrips<Gender>(static_cast<int>(Gender::kFemale));
  ExpectRoundTrips<Category>(static_cast<int>(Category::kSpecial));
  ExpectRoundTrips<Game>(static_cast<int>(Game::kChampions));
}

TEST(NamesTest, Spells) {
  EXPECT_EQ(NameOf(Move::k10000000VoltThunderbolt),
            "10,000,000 Volt Thunderbolt");
  EXPECT_EQ(NameOf(Ability::kAsOneGlastrier), "As One (Glastrier)");
  EXPECT_EQ(NameOf(Volatile::kKingsShield), "King's Shield");
  EXPECT_EQ(NameOf(Volatile::kMustRecharge), "Must Recharge");
  EXPECT_EQ(NameOf(Weather::kRain), "Rain");
  EXPECT_EQ(IdOf(Weather::kRain), "raindance");
  EXPECT_EQ(IdOf(Species::kZygarde10), "zygarde10");
  EXPECT_EQ(IdOf(Item::kNone), "");
  EXPECT_EQ(NameOf(Item::kCount), "");
}

TEST(NamesTest, ToIdDropsCaseAccentsAndPunctuation) {
  EXPECT_EQ(ToId("FLABÉBÉ"), "flabebe");
  EXPECT_EQ(ToId("Flabe\u0301be\u0301"), "flabebe");
  EXPECT_EQ(ToId(" Farfetch’d "), "farfetchd");
  EXPECT_EQ(ToId("Nidoran♀"), "nidoranf");
  EXPECT_EQ(ToId("a\xC3"), "a");
}

TEST(NamesTest, KnowsAliases) {
  EXPECT_EQ(Lookup<Status>("burn").value(), Status::kBurn);
  EXPECT_EQ(Lookup<Weather>("sand").value(), Weather::kSand);
  EXPECT_EQ(Lookup<Terrain>("Electric").value(), Terrain::kElectric);
  EXPECT_EQ(Lookup<Ability>("No Ability").value(), Ability::kNone);
  EXPECT_EQ(Lookup<Species>("Aegislash-Shield").value(), Species::kAegislash);
}

TEST(NamesTest, KnowsShowdownsNicknames) {
  EXPECT_EQ(Lookup<Species>("Lando-T").value(), Species::kLandorusTherian);
  EXPECT_EQ(Lookup<Species>("Tauros-Paldea-Fire").value(),
            Species::kTaurosPaldeaBlaze);
  EXPECT_EQ(Lookup<Species>("Mega Zard Y").value(), Species::kCharizardMegaY);
  EXPECT_EQ(Lookup<Species>("Galarian Darmanitan Zen").value(),
            Species::kDarmanitanGalarZen);
  EXPECT_EQ(Lookup<Species>("A-Ninetales").value(), Species::kNinetalesAlola);
  EXPECT_EQ(Lookup<Item>("Scarf").value(), Item::kChoiceScarf);
  EXPECT_EQ(Lookup<Move>("EQ").value(), Move::kEarthquake);
  EXPECT_EQ(Lookup<Ability>("Regen").value(), Ability::kRegenerator);
  EXPECT_FALSE(Lookup<Species>("Mega Pichu").ok());
}

TEST(NamesTest, ANameThatAPluginAddsBeatsANickname) {
  const Item added = internal::AddName<Item>("Cloak").value();
  EXPECT_EQ(Lookup<Item>("Cloak").value(), added);
}

TEST(NamesTest, AnUnknownNameGetsASuggestion) {
  EXPECT_EQ(ErrorOf<Species>("Garchmop"),
            R"(unknown species "Garchmop"; did you mean "Garchomp"?)");
  EXPECT_EQ(ErrorOf<Item>("Heavy Duty"),
            R"(unknown item "Heavy Duty"; did you mean "Heavy-Duty Boots"?)");
  EXPECT_EQ(
      ErrorOf<Status>("x"),
      R"(unknown status "x"; expected one of brn, frz, par, psn, slp, tox)");
}

TEST(NamesTest, TextThatIsNoNameIsQuotedSafely) {
  EXPECT_EQ(ErrorOf<Move>(""), R"(unknown move "")");
  EXPECT_EQ(ErrorOf<Move>("???"), R"(unknown move "???")");
  EXPECT_EQ(ErrorOf<Move>("\n\x1b"), R"(unknown move "\u000a\u001b")");
  EXPECT_LT(ErrorOf<Move>(std::string(100000, 'q')).size(), 100);
}

}  // namespace
}  // namespace pokeround
