#include "bindings/c/boundary.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "util/error.h"

namespace pokeround::c {

// The struct cannot grow, so the last two bytes of `message` say where its
// cause begins.
constexpr size_t kCauseAt = sizeof(pokeround_error::message) - sizeof(uint16_t);

void MarkCause(uint16_t start, pokeround_error& error) {
  std::memcpy(&error.message[kCauseAt], &start, sizeof start);
}

pokeround_code Report(pokeround_code code, std::string_view message,
                      pokeround_error* error) noexcept {
  if (error == nullptr) return code;
  size_t size = std::min(message.size(), kCauseAt - 1);
  // Not in the middle of a character.
  while (size > 0 && size < message.size() && (message[size] & 0xC0) == 0x80)
    --size;
  error->code = code;
  error->message[message.copy(error->message, size)] = '\0';
  MarkCause(0, *error);
  return code;
}

pokeround_code Report(const absl::Status& status,
                      pokeround_error* error) noexcept {
  const pokeround_code code =
      absl::IsResourceExhausted(status) ? POKEROUND_OVER_LIMIT
      : absl::IsUnimplemented(status)   ? POKEROUND_UNIMPLEMENTED
      : absl::IsCancelled(status)       ? POKEROUND_CANCELLED
      : absl::IsInternal(status)        ? POKEROUND_INTERNAL
                                        : POKEROUND_INVALID;
  Report(code, status.message(), error);
  if (error != nullptr)
    MarkCause(std::min(kCauseAt,
                       status.message().size() - internal::SizeOfCause(status)),
              *error);
  return code;
}

absl::Status RefuseNull(const char* name) {
  return absl::InvalidArgumentError(absl::StrCat(name, ": it is NULL"));
}

void RequireRoom([[maybe_unused]] size_t bytes) {
// ASan would mark every byte, and never throws.
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  // Volatile, or the compiler would leave the allocation out.
  void* volatile room = ::operator new(bytes + (size_t{1} << 20));
  ::operator delete(room);
#endif
}

absl::Status CheckRange(std::string_view name, int value, int least, int most) {
  if (value >= least && value <= most) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(name, ": expected ", least, " to ", most, ", not ", value));
}

std::function<bool(double)> ProgressIn(pokeround_progress* progress,
                                       void* context) {
  if (progress == nullptr) return nullptr;
  return [=](double share) { return progress(context, share) != 0; };
}

absl::StatusOr<OutcomeOptions> OutcomeBudget(double max_seconds) {
  constexpr double kAsGoodAsForever = 1e9;
  if (!(max_seconds >= 0))
    return absl::InvalidArgumentError("max_seconds: expected 0 or more");
  OutcomeOptions options;
  RequireRoom(options.max_bytes);
  if (max_seconds > 0 && max_seconds < kAsGoodAsForever)
    options.max_time =
        std::chrono::nanoseconds(static_cast<int64_t>(max_seconds * 1e9));
  return options;
}

absl::StatusOr<std::string_view> BytesIn(const void* data, size_t size) {
  if (size == 0) return "";
  if (data == nullptr) return RefuseNull("data");
  return std::string_view(static_cast<const char*>(data), size);
}

absl::StatusOr<std::string_view> WordsIn(std::string_view name,
                                         const char* text) {
  constexpr size_t kMaxBytes = 1000;
  const size_t size = strnlen(text, kMaxBytes + 1);
  if (size <= kMaxBytes) return std::string_view(text, size);
  return absl::ResourceExhaustedError(
      absl::StrCat(name, ": over the limit of ", kMaxBytes, " bytes"));
}

pokeround_bytes LinesOut(const std::vector<std::string>& lines,
                         std::string_view end) {
  std::string text;
  for (const std::string& line : lines) absl::StrAppend(&text, line, end);
  return BytesOut(text);
}

pokeround_bytes BytesOut(std::string_view bytes) {
  char* data = new char[bytes.size() + 1];
  data[bytes.copy(data, bytes.size())] = '\0';
  return {data, bytes.size()};
}

}  // namespace pokeround::c

int pokeround_version() { return POKEROUND_VERSION; }

const char* pokeround_error_cause(const pokeround_error* error) {
  if (error == nullptr) return "";
  uint16_t start = 0;
  std::memcpy(&start, &error->message[pokeround::c::kCauseAt], sizeof start);
  return error->message +
         std::min<size_t>(start,
                          strnlen(error->message, pokeround::c::kCauseAt));
}

void pokeround_bytes_free(pokeround_bytes* bytes) {
  if (bytes == nullptr) return;
  delete[] bytes->data;
  *bytes = {};
}
