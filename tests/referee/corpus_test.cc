// Replays battles that were recorded on Showdown: see README.md.

#include <cstdint>
#include <fstream>
#include <string>
#include <string_view>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "gtest/gtest.h"
#include "sim/luck.h"
#include "tests/referee/json.h"
#include "tests/referee/replay.h"
#include "tests/referee/snapshot.h"

namespace pokeround::referee {
namespace {

std::string Fnv1a(std::string_view text) {
  uint32_t hash = 2166136261;
  for (const unsigned char byte : text) hash = (hash ^ byte) * 16777619;
  return absl::StrFormat("%08x", hash);
}

Luck UnpackLuck(std::string_view digits) {
  using enum DrawKind;
  Luck luck;
  for (const DrawKind kind :
       {kAccuracy, kCritical, kRoll, kSecondary, kHits, kOther}) {
    int number = 0;
    EXPECT_TRUE(absl::SimpleHexAtoi(digits.substr(0, 4), &number));
    luck.Set(kind, number);
    digits = digits.substr(4);
  }
  luck.ReverseTies(digits == "1");
  return luck;
}

void ExpectSameAsRecorded(const Json& battle) {
  const std::string& id = battle["id"].text;
  absl::StatusOr<Replay> replay = Replay::Start(battle);
  ASSERT_TRUE(replay.ok()) << id << ": " << replay.status();
  int number = 0;
  for (const Json& step : battle["steps"].items) {
    ++number;
    ASSERT_EQ(step.items.size(), 4U) << id;
    const absl::Status played = replay->Play(
        step.items[0].text, step.items[1].text, UnpackLuck(step.items[2].text));
    ASSERT_TRUE(played.ok()) << id << ", step " << number << ": " << played;
    ASSERT_EQ(
        Fnv1a(Snapshot(*replay->rules, replay->state, replay->says_no_ability)),
        step.items[3].text)
        << "step " << number << " differs; to see where, run\n"
        << "tests/referee/run battles --show " << id;
  }
}

TEST(Corpus, HashIsTheDocumentedOne) {
  EXPECT_EQ(Fnv1a(R"({"winner":"p1"})"), "4c579b2d");
}

TEST(Corpus, EveryBattlePlaysAsOnShowdown) {
  std::ifstream file("tests/referee/corpus/battles.jsonl");
  int battles = 0;
  for (std::string line; std::getline(file, line); ++battles) {
    const absl::StatusOr<Json> battle = ParseJson(line);
    ASSERT_TRUE(battle.ok()) << battle.status();
    ExpectSameAsRecorded(*battle);
  }
  EXPECT_GT(battles, 0);
}

}  // namespace
}  // namespace pokeround::referee
