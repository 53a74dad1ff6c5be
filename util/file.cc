#include "util/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "util/printable.h"
#include "util/status_macros.h"

namespace pokeround {
namespace {

absl::Status SystemError(const std::string& path) {
  const int number = errno;
  return absl::ErrnoToStatus(number, Printable(path));
}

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
  const int file = path == kStandardOutput
                       ? dup(STDOUT_FILENO)
                       : open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) return SystemError(path);
  const absl::Cleanup closer = [file] { close(file); };
  return WriteAll(file, bytes) ? absl::OkStatus() : SystemError(path);
}

std::string WithoutLinks(const std::string& path) {
  char* resolved = realpath(path.c_str(), nullptr);
  const absl::Cleanup release = [resolved] { std::free(resolved); };
  return resolved != nullptr ? resolved : path;
}

// Writes beside the file, and leaves that name in `draft`. A pipe or a device
// gets none.
absl::Status WriteDraft(const FileContent& content, std::string& draft) {
  const std::string& path = content.path;
  struct stat old = {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (path == kStandardOutput || (exists && !S_ISREG(old.st_mode)))
    return absl::OkStatus();
  // Renaming would get round a read-only file.
  if (exists && access(path.c_str(), W_OK) != 0) return SystemError(path);

  static std::atomic<int> drafts = 0;
  const std::string name =
      absl::StrCat(WithoutLinks(path), ".", getpid(), "-", drafts++, ".tmp");
  const int file =
      open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0) return SystemError(path);
  draft = name;
  const absl::Cleanup closer = [file] { close(file); };
  const bool written = (!exists || fchmod(file, old.st_mode & 0777) == 0) &&
                       WriteAll(file, content.bytes) && fsync(file) == 0;
  return written ? absl::OkStatus() : SystemError(path);
}

}  // namespace

absl::StatusOr<std::string> ReadFile(const std::string& path,
                                     size_t max_bytes) {
  std::FILE* file = path == kStandardInput ? fdopen(dup(STDIN_FILENO), "rb")
                                           : std::fopen(path.c_str(), "rb");
  if (file == nullptr) return SystemError(path);
  const absl::Cleanup closer = [file] { std::fclose(file); };
  std::string bytes;
  char block[16384];
  while (!std::feof(file)) {
    const size_t count = std::fread(block, 1, sizeof block, file);
    if (std::ferror(file)) return SystemError(path);
    bytes.append(block, count);
    if (bytes.size() > max_bytes) {
      return absl::ResourceExhaustedError(
          absl::StrCat(Printable(path), ": the file is over the limit of ",
                       max_bytes, " bytes"));
    }
  }
  return bytes;
}

absl::Status WriteFile(const std::string& path, std::string_view bytes) {
  const FileContent file = {path, std::string(bytes)};
  return WriteFiles({&file, 1});
}

absl::Status WriteFiles(std::span<const FileContent> files) {
  std::vector<std::string> drafts(files.size());
  const absl::Cleanup tidy = [&drafts] {
    for (const std::string& draft : drafts) {
      if (!draft.empty()) unlink(draft.c_str());
    }
  };
  for (size_t i = 0; i < files.size(); ++i)
    POKEROUND_RETURN_IF_ERROR(WriteDraft(files[i], drafts[i]));
  for (size_t i = 0; i < files.size(); ++i) {
    if (drafts[i].empty())
      POKEROUND_RETURN_IF_ERROR(WriteInPlace(files[i].path, files[i].bytes));
  }
  for (size_t i = 0; i < files.size(); ++i) {
    if (drafts[i].empty()) continue;
    if (std::rename(drafts[i].c_str(), WithoutLinks(files[i].path).c_str()) !=
        0)
      return SystemError(files[i].path);
    drafts[i].clear();
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> TeamFilesIn(const std::string& folder,
                                                     size_t most) {
  namespace fs = std::filesystem;
  std::vector<std::string> paths;
  std::error_code error, ignored;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const fs::path& path = entry->path();
    const std::string ending = absl::AsciiStrToLower(path.extension().string());
    if ((ending == ".txt" || ending == ".json") &&
        !path.filename().string().starts_with('.') &&
        entry->is_regular_file(ignored)) {
      paths.push_back(path);
    }
  }
  if (error) return absl::ErrnoToStatus(error.value(), Printable(folder));
  if (paths.size() > most) {
    return absl::ResourceExhaustedError(
        absl::StrCat(Printable(folder), ": ", paths.size(),
                     " teams are over the limit of ", most));
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace pokeround
