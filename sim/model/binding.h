// Ties plain variables to the fields of a message, in either direction. One
// description then both reads and writes a state, so the two cannot disagree.

#ifndef POKEROUND_SIM_MODEL_BINDING_H_
#define POKEROUND_SIM_MODEL_BINDING_H_

#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "sim/model/spelling.h"

namespace google::protobuf {
class FieldDescriptor;
class Message;
}  // namespace google::protobuf

namespace pokeround::internal {

// A view of one message. It must not outlive the binding that it came from.
class Binding {
 public:
  // Keeps the first error in `error`, and carries on with defaults.
  static Binding Reading(const google::protobuf::Message& message,
                         absl::Status& error);
  // Leaves out a field at its usual value if `brief`, or if that is zero.
  static Binding Writing(google::protobuf::Message& message, bool brief);

  bool reading() const { return error_ != nullptr; }
  // Whether the message that is being read has the field.
  bool Given(std::string_view field) const;

  // An absent field stands for `usual`, which may depend only on what has been
  // bound before.
  template <typename T>
  void Bind(std::string_view field, T& value,
            std::type_identity_t<T> usual = {}) {
    if (reading()) {
      value = Get<T>(field, kSingle).value_or(usual);
    } else if (value != usual || (!brief_ && value != T{})) {
      Put(field, value);
    }
  }

  // Always written. An absent field leaves `value` as it is.
  template <typename T>
  void BindAlways(std::string_view field, T& value) {
    reading() ? Bind(field, value, value) : Put(field, value);
  }

  // Whether `member` is in `set`.
  template <typename Set, typename Member>
  void BindFlag(std::string_view field, Set& set, Member member,
                bool usual = false) {
    bool present = set.Has(member);
    Bind(field, present, usual);
    set.Set(member, present);
  }

  // A repeated field. An empty one stands for `usual`.
  template <typename T>
  void BindList(std::string_view field, std::vector<T>& values, int max_size,
                const std::vector<T>& usual = {}) {
    if (reading()) {
      values.resize(Count(field, 0, max_size));
      for (int i = 0; T& value : values)
        value = Get<T>(field, i++).value_or(T{});
      if (values.empty()) values = usual;
    } else if (values != usual || !brief_) {
      for (const T& value : values) Put(field, value);
    }
  }

  // A field that is never written.
  std::optional<double> ReadReal(std::string_view field);

  // The length of a repeated field: `size` when writing.
  int Count(std::string_view field, int size, int max_size);
  // A message inside this one. It is written only if something is put in it.
  Binding Child(std::string_view field) { return Entry(field, kSingle); }
  Binding Entry(std::string_view field, int index);

  // When reading, notes an error with the field's path.
  void Refuse(std::string_view field, std::string_view why,
              int index = kSingle);
  // Refuses any field that is given but was not bound.
  void RefuseOthers(std::string_view why);

 private:
  static constexpr int kSingle = -1;

  Binding() = default;

  template <typename T>
  std::optional<T> Get(std::string_view field, int index) {
    if constexpr (std::integral<T>) {
      using Limits = std::numeric_limits<T>;
      const std::optional<int64_t> number =
          GetNumber(field, index, Limits::min(), Limits::max());
      if (number) return static_cast<T>(*number);
    } else if (const std::optional<std::string> text = GetText(field, index)) {
      const absl::StatusOr<T> value = Spelling<T>::Read(*text);
      if (value.ok()) return *value;
      Refuse(field, value.status().message(), index);
    }
    return std::nullopt;
  }

  template <typename T>
  void Put(std::string_view field, const T& value) {
    if constexpr (std::integral<T>) {
      PutNumber(field, value);
    } else {
      PutText(field, Spelling<T>::Write(value));
    }
  }

  // A boolean is a number, and an enum is the text of its name.
  std::optional<int64_t> GetNumber(std::string_view field, int index,
                                   int64_t min, int64_t max);
  std::optional<std::string> GetText(std::string_view field, int index);
  void PutNumber(std::string_view field, int64_t number);
  void PutText(std::string_view field, std::string_view text);

  const google::protobuf::FieldDescriptor* Visit(std::string_view field);
  google::protobuf::Message& Target();
  std::string PathTo(std::string_view field, int index) const;

  const google::protobuf::Message* source_ = nullptr;
  google::protobuf::Message* target_ = nullptr;  // Made on first use.
  absl::Status* error_ = nullptr;
  bool brief_ = false;
  uint64_t visited_ = 0;  // A bit for each field.

  // Where this message is.
  Binding* parent_ = nullptr;
  std::string_view field_;
  int index_ = kSingle;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_SIM_MODEL_BINDING_H_
