#include "util/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"

namespace pokeround {
namespace {

// On failure, errno says why.
bool WriteAll(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(file, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(count);
  }
  return true;
}

absl::Status WriteInPlace(const std::string& path, std::string_view bytes) {
  const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) return absl::ErrnoToStatus(errno, path);
  const absl::Cleanup closer = [file] { close(file); };
  return WriteAll(file, bytes) ? absl::OkStatus()
                               : absl::ErrnoToStatus(errno, path);
}

std::string WithoutLinks(const std::string& path) {
  char* resolved = realpath(path.c_str(), nullptr);
  const absl::Cleanup release = [resolved] { std::free(resolved); };
  return resolved != nullptr ? resolved : path;
}

}  // namespace

absl::StatusOr<std::string> ReadFile(const std::string& path,
                                     size_t max_bytes) {
  std::FILE* file = std::fopen(path.c_str(), "rb");
  if (file == nullptr) return absl::ErrnoToStatus(errno, path);
  const absl::Cleanup closer = [file] { std::fclose(file); };
  std::string bytes;
  char block[16384];
  while (!std::feof(file)) {
    const size_t count = std::fread(block, 1, sizeof block, file);
    if (std::ferror(file)) return absl::ErrnoToStatus(errno, path);
    bytes.append(block, count);
    if (bytes.size() > max_bytes) {
      return absl::ResourceExhaustedError(absl::StrCat(
          path, ": the file is over the limit of ", max_bytes, " bytes"));
    }
  }
  return bytes;
}

absl::Status WriteFile(const std::string& path, std::string_view bytes) {
  struct stat old = {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) return WriteInPlace(path, bytes);
  // Renaming would get round a read-only file.
  if (exists && access(path.c_str(), W_OK) != 0)
    return absl::ErrnoToStatus(errno, path);

  static std::atomic<int> drafts = 0;
  const std::string target = WithoutLinks(path);
  const std::string draft =
      absl::StrCat(target, ".", getpid(), "-", drafts++, ".tmp");
  const int file =
      open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0) return absl::ErrnoToStatus(errno, path);
  const absl::Cleanup closer = [file] { close(file); };
  if ((!exists || fchmod(file, old.st_mode & 0777) == 0) &&
      WriteAll(file, bytes) && fsync(file) == 0 &&
      std::rename(draft.c_str(), target.c_str()) == 0) {
    return absl::OkStatus();
  }
  const absl::Status error = absl::ErrnoToStatus(errno, path);
  unlink(draft.c_str());
  return error;
}

}  // namespace pokeround
