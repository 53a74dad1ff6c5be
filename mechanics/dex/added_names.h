// The names that plugins have added to one enum.

#ifndef POKEROUND_MECHANICS_DEX_ADDED_NAMES_H_
#define POKEROUND_MECHANICS_DEX_ADDED_NAMES_H_

#include <atomic>
#include <cstddef>
#include <span>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace pokeround::internal {

inline constexpr size_t kLongestName = 40;

// Whether `name` can stand in a team, a choice, a format's name and a log.
absl::Status CheckNewName(std::string_view noun, std::string_view name);

// A list that only grows and is never freed, so readers take no lock.
class AddedNames {
 public:
  struct Spelling {
    std::string_view id, name;
  };

  constexpr explicit AddedNames(size_t capacity) : capacity_(capacity) {}

  std::span<const Spelling> all() const {
    const size_t size = size_.load(std::memory_order_acquire);
    return {size == 0 ? nullptr : spellings_, size};
  }
  // Empty past the end.
  Spelling operator[](size_t place) const {
    const std::span<const Spelling> known = all();
    return place < known.size() ? known[place] : Spelling{};
  }

  // The place of `name`, which keeps the spelling that it was first added in.
  absl::StatusOr<int> Add(std::string_view noun, std::string_view name,
                          bool built_in);

 private:
  const size_t capacity_;
  Spelling* spellings_ = nullptr;
  std::atomic<size_t> size_ = 0;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_DEX_ADDED_NAMES_H_
