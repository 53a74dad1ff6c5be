#include "util/error.h"

#include "absl/status/status.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace pokeround {
namespace {

using ::testing::ElementsAre;

TEST(ErrorTest, KeepsPlacesApartFromACauseThatLooksLikeOne) {
  const absl::Status error = Located(
      "a: b.txt", Located("line 3", absl::NotFoundError("line 9: no such")));
  EXPECT_EQ(error.code(), absl::StatusCode::kNotFound);
  EXPECT_EQ(error.message(), "a: b.txt: line 3: line 9: no such");
  EXPECT_THAT(DetailsOf(error).places, ElementsAre("a: b.txt", "line 3"));
  EXPECT_EQ(DetailsOf(error).cause, "line 9: no such");
  EXPECT_EQ(internal::WithoutOuterPlace(error).message(),
            "line 3: line 9: no such");
  EXPECT_TRUE(Located("here", absl::OkStatus()).ok());
}

}  // namespace
}  // namespace pokeround
