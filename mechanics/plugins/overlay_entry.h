// One message of an overlay, read into the struct that it mirrors.

#ifndef POKEROUND_MECHANICS_PLUGINS_OVERLAY_ENTRY_H_
#define POKEROUND_MECHANICS_PLUGINS_OVERLAY_ENTRY_H_

#include <array>
#include <concepts>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/message.h"
#include "google/protobuf/text_format.h"
#include "mechanics/dex/dex.h"
#include "mechanics/dex/names.h"

namespace pokeround::internal {

// As in the data files, a field that is given replaces the old value whole, and
// `unset` empties one. The parser's record tells a 0 from an absent field.
class OverlayEntry {
 public:
  using Places = google::protobuf::TextFormat::ParseInfoTree;

  // The first error goes to `error`. All three must outlive it.
  OverlayEntry(const google::protobuf::Message& message, const Places& places,
               absl::Status& error)
      : message_(&message), places_(&places), error_(&error) {}

  bool ok() const { return error_->ok(); }
  bool Given(std::string_view field) const;
  // What errors call it.
  void set_label(std::string_view label) { label_ = label; }
  void Fail(std::string_view field, std::string_view why) const;
  void Need(bool holds, std::string_view field, std::string_view why) const {
    if (!holds) Fail(field, why);
  }

  std::string Text(std::string_view field);
  std::vector<OverlayEntry> Entries(std::string_view field);
  // The bits of a list of flags.
  uint64_t Flags(std::string_view field);

  // Leaves `value` as it is if the field is not given.
  template <typename T>
  void Read(std::string_view field, T& value) {
    if (!Given(field)) return;
    value = {};
    Convert(field, kSingle, value);
  }
  template <typename T, size_t kSize>
  void Read(std::string_view field, std::array<T, kSize>& values) {
    ReadList<T>(field, values, /*least=*/0);
  }
  void Read(std::string_view field, PerStat<uint8_t>& values) {
    ReadList<uint8_t>(field, values.values, std::size(values.values));
  }
  template <typename T>
  void ReadList(std::string_view field, std::span<T> values, int least) {
    if (!Given(field)) return;
    const int size = Count(field, least, std::ssize(values));
    for (int i = 0; i < std::ssize(values); ++i) {
      values[i] = {};
      if (i < size) Convert(field, i, values[i]);
    }
  }

  // Refuses any field that is given but was not read.
  void RefuseOthers(std::string_view why);

 private:
  static constexpr int kSingle = -1;

  template <std::integral T>
  void Convert(std::string_view field, int index, T& value) {
    value = static_cast<T>(Number(field, index, std::numeric_limits<T>::min(),
                                  std::numeric_limits<T>::max()));
  }
  template <Named T>
  void Convert(std::string_view field, int index, T& value) {
    const std::string text = Text(field, index);
    if (text.empty()) return;
    const absl::StatusOr<T> found = Lookup<T>(text);
    Need(found.ok(), field, found.status().message());
    value = found.value_or(T{});
  }
  void Convert(std::string_view field, int index, Category& value);
  void Convert(std::string_view field, int index, MoveTarget& value);
  void Convert(std::string_view field, int index, ZEffect& value);
  void Convert(std::string_view field, int index, Boosts& value);
  void Convert(std::string_view field, int index, Fraction& value);
  void Convert(std::string_view field, int index, Secondary& value);
  void Convert(std::string_view field, int index, MegaEvolution& value);

  const google::protobuf::FieldDescriptor* Find(std::string_view field) const;
  const google::protobuf::FieldDescriptor* Visit(std::string_view field);
  std::vector<std::string> Unset() const;
  // From 1; 0 if the text does not have the field.
  int LineOf(std::string_view field, int index = 0) const;
  int Count(std::string_view field, int least, int most);
  int64_t Number(std::string_view field, int index, int64_t least,
                 int64_t most);
  int Enumerator(std::string_view field, int index, int least);
  std::string Text(std::string_view field, int index);
  OverlayEntry Child(std::string_view field, int index);

  const google::protobuf::Message* message_;
  const Places* places_;  // Null for a message that is not in the text.
  absl::Status* error_;
  std::string label_;
  int line_ = 1;
  uint64_t visited_ = 0;  // A bit for each field.
};

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_PLUGINS_OVERLAY_ENTRY_H_
