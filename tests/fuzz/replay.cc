// Takes libFuzzer's place outside --config=asan: runs each file of the folders
// that are named, once, and ignores flags.

#include <cstdint>
#include <filesystem>
#include <iostream>
#include <string>

#include "tests/fuzz/fuzz.h"
#include "util/file.h"
#include "util/text.h"

int main(int argc, char** argv) {
  pokeround::fuzz::replaying = true;
  int count = 0;
  for (int i = 1; i < argc; ++i) {
    if (argv[i][0] == '-') continue;
    for (const auto& file : std::filesystem::directory_iterator(argv[i])) {
      std::cerr << file.path() << "\n";
      const std::string bytes =
          pokeround::ReadFile(file.path(), pokeround::kMaxTextBytes).value();
      LLVMFuzzerTestOneInput(reinterpret_cast<const uint8_t*>(bytes.data()),
                             bytes.size());
      ++count;
    }
  }
  return count == 0;
}
