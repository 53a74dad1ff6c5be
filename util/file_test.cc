#include "util/file.h"

#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <iterator>
#include <string>

#include "gtest/gtest.h"

namespace pokeround {
namespace {

namespace fs = std::filesystem;

class FileTest : public testing::Test {
 protected:
  FileTest() { fs::create_directories(folder_); }
  ~FileTest() override { fs::remove_all(folder_); }

  const fs::path folder_ = fs::path(testing::TempDir()) / "file_test";
  const std::string path_ = folder_ / "state";
};

TEST_F(FileTest, ReadsBackAnyBytesUpToTheLimit) {
  const std::string bytes("a\0\xFF\r\n", 5);
  ASSERT_TRUE(WriteFile(path_, bytes).ok());
  EXPECT_EQ(ReadFile(path_, 5).value_or(""), bytes);
  EXPECT_TRUE(absl::IsResourceExhausted(ReadFile(path_, 4).status()));
}

TEST_F(FileTest, ReplacingKeepsPermissionsAndLinks) {
  constexpr auto kPrivate = fs::perms::owner_read | fs::perms::owner_write;
  ASSERT_TRUE(WriteFile(path_, "old").ok());
  fs::permissions(path_, kPrivate);
  fs::create_symlink(path_, folder_ / "link");
  ASSERT_TRUE(WriteFile(folder_ / "link", "new").ok());
  EXPECT_TRUE(fs::is_symlink(folder_ / "link"));
  EXPECT_EQ(ReadFile(path_, 9).value_or(""), "new");
  EXPECT_EQ(fs::status(path_).permissions(), kPrivate);
}

TEST_F(FileTest, AFailedWriteLeavesTheOldFileAlone) {
  ASSERT_TRUE(WriteFile(path_, "old").ok());
  rlimit usual = {};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit tight = {.rlim_cur = 4, .rlim_max = usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &tight), 0);
  const absl::Status written = WriteFile(path_, "much too long");
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &usual), 0);
  std::signal(SIGXFSZ, handler);

  EXPECT_TRUE(written.message().starts_with(path_)) << written;
  EXPECT_EQ(ReadFile(path_, 9).value_or(""), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_), {}), 1);
}

}  // namespace
}  // namespace pokeround
