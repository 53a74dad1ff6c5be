#include "util/text.h"

#include <fstream>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "util/edit_distance.h"

namespace pokeround {
namespace {

using ::testing::HasSubstr;
using namespace std::string_view_literals;

std::string Decoded(std::string_view bytes) {
  const absl::StatusOr<std::string> text = DecodeText(bytes);
  return text.ok() ? *text : text.status().ToString();
}

TEST(DecodeText, ReadsEachEncoding) {
  EXPECT_EQ(Decoded("\xEF\xBB\xBFé🐉"), "é🐉");
  EXPECT_EQ(Decoded("\xFF\xFE\xE9\0\x3D\xD8\x09\xDC"sv), "é🐉");
  EXPECT_EQ(Decoded("\xFE\xFF\0\xE9\xD8\x3D\xDC\x09"sv), "é🐉");
  EXPECT_EQ(Decoded("M\0e\0w\0"sv), "Mew");
  EXPECT_EQ(Decoded("\0M\0e\0w"sv), "Mew");
  EXPECT_EQ(Decoded("Pok\xE9mon\x92s"), "Pokémon’s");
  EXPECT_EQ(Decoded(""), "");
}

TEST(DecodeText, UnifiesLineEnds) {
  EXPECT_EQ(Decoded("a\r\nb\rc\r\r\nd\n"), "a\nb\nc\nd\n");
}

TEST(DecodeText, RefusesWhatIsNotText) {
  EXPECT_THAT(Decoded("first line\nsecond\0line"sv),
              HasSubstr("line 2: a zero byte"));
  EXPECT_THAT(Decoded("\xFF\xFEM\0e"sv), HasSubstr("mid-character"));
  EXPECT_EQ(DecodeText("12345", 4).status().code(),
            absl::StatusCode::kResourceExhausted);
}

TEST(ReadTextFile, DecodesAndNamesThePathInErrors) {
  const std::string path = testing::TempDir() + "/saved.txt";
  std::ofstream(path) << "\xEF\xBB\xBFMew\r\n";
  EXPECT_EQ(ReadTextFile(path).value(), "Mew\n");
  EXPECT_THAT(ReadTextFile(path, 3).status().message(),
              HasSubstr("saved.txt: the file is over"));
  EXPECT_THAT(ReadTextFile(path + "x").status().message(),
              HasSubstr("saved.txtx: No such file"));
  EXPECT_THAT(ReadTextFile(testing::TempDir()).status().message(),
              HasSubstr("directory"));
}

TEST(TidySpaces, KeepsOnlyPlainSpaces) {
  EXPECT_EQ(TidySpaces("Low\u00A0Kick\u200B\t\nおがみ"), "Low Kick \nおがみ");
}

TEST(TidySpaces, KeepsTheJoinersThatSpellSomething) {
  EXPECT_EQ(TidySpaces("\u200DMe\u200Dw 🐻\u200D❄\u200D"), "Mew 🐻\u200D❄");
}

TEST(AsName, MakesOneLineOfAnyBytes) {
  EXPECT_EQ(AsName(" a\nb\u0085c\u2028d\uFFFF\xE9\x1B\u202E"), "a b c d é");
}

TEST(EditDistance, CountsEachKindOfSlipOnce) {
  EXPECT_EQ(EditDistance("earthquake", "earthquake"), 0);
  EXPECT_EQ(EditDistance("earthqauke", "earthquake"), 1);
  EXPECT_EQ(EditDistance("erthquakee", "earthquake"), 2);
  EXPECT_EQ(EditDistance("kitten", "sitting"), 3);
  EXPECT_EQ(EditDistance("ca", "abc"), 3);
  EXPECT_EQ(EditDistance("", "mew"), 3);
  EXPECT_EQ(EditDistance(std::string(99, 'a'), "a"), 63);
}

TEST(EditDistanceFrom, StopsOnlyAtWhatIsTooFar) {
  const std::string_view kWords[] = {"",     "a",      "ca",      "abc",
                                     "sitt", "kitten", "sitting", "ikttne"};
  for (const std::string_view a : kWords) {
    for (const std::string_view b : kWords) {
      for (size_t too_far = 0; too_far < 9; ++too_far) {
        EXPECT_EQ(EditDistanceFrom(a).To(b, too_far),
                  std::min(EditDistance(b, a), too_far))
            << a << " " << b;
      }
    }
  }
}

TEST(Quote, EscapesAndShortens) {
  EXPECT_EQ(Quote("é\n\x1B"), "\"é\\u000a\\u001b\"");
  EXPECT_EQ(Quote(std::string(99, 'a')), '"' + std::string(60, 'a') + "...\"");
}

}  // namespace
}  // namespace pokeround
