#include "sim/model/binding.h"

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "util/error.h"

namespace pokeround::internal {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

const FieldDescriptor* FieldOf(const Message& message, std::string_view name) {
  const FieldDescriptor* field = message.GetDescriptor()->FindFieldByName(name);
  assert(field != nullptr && field->index() < 64);
  return field;
}

}  // namespace

Binding Binding::Reading(const Message& message, absl::Status& error) {
  Binding binding;
  binding.source_ = &message;
  binding.error_ = &error;
  return binding;
}

Binding Binding::Writing(Message& message, bool brief) {
  Binding binding;
  binding.target_ = &message;
  binding.brief_ = brief;
  return binding;
}

bool Binding::Given(std::string_view name) const {
  if (!reading()) return false;
  const FieldDescriptor* field = FieldOf(*source_, name);
  const Reflection& fields = *source_->GetReflection();
  return field->is_repeated() ? fields.FieldSize(*source_, field) > 0
                              : fields.HasField(*source_, field);
}

std::optional<double> Binding::ReadReal(std::string_view name) {
  if (!Given(name)) return std::nullopt;
  return source_->GetReflection()->GetDouble(*source_, Visit(name));
}

int Binding::Count(std::string_view name, int size, int max_size) {
  if (!reading()) return size;
  size = source_->GetReflection()->FieldSize(*source_, Visit(name));
  if (size > max_size) {
    Refuse(name, absl::StrCat("has ", size, size == 1 ? " entry" : " entries",
                              ", but there is room for ", max_size));
  }
  return std::min(size, max_size);
}

Binding Binding::Entry(std::string_view name, int index) {
  Binding child;
  child.error_ = error_;
  child.brief_ = brief_;
  child.parent_ = this;
  child.field_ = name;
  child.index_ = index;
  if (reading()) {
    const Reflection& fields = *source_->GetReflection();
    child.source_ = index == kSingle ? &fields.GetMessage(*source_, Visit(name))
                                     : &fields.GetRepeatedMessage(
                                           *source_, Visit(name), index);
  } else if (index != kSingle) {
    child.Target();  // Even an empty entry keeps its place.
  }
  return child;
}

void Binding::Refuse(std::string_view field, std::string_view why, int index) {
  if (!reading() || !error_->ok()) return;
  *error_ = Located(PathTo(field, index), absl::InvalidArgumentError(why));
}

void Binding::RefuseOthers(std::string_view why) {
  if (!reading()) return;
  std::vector<const FieldDescriptor*> given;
  source_->GetReflection()->ListFields(*source_, &given);
  for (const FieldDescriptor* field : given) {
    if ((visited_ >> field->index() & 1) == 0) Refuse(field->name(), why);
  }
}

std::optional<int64_t> Binding::GetNumber(std::string_view name, int index,
                                          int64_t min, int64_t max) {
  const FieldDescriptor* field = Visit(name);
  const Reflection& fields = *source_->GetReflection();
  int64_t number = 0;
  if (index != kSingle) {
    number = fields.GetRepeatedInt32(*source_, field, index);
  } else if (!fields.HasField(*source_, field)) {
    return std::nullopt;
  } else if (field->type() == FieldDescriptor::TYPE_BOOL) {
    number = fields.GetBool(*source_, field);
  } else if (field->type() == FieldDescriptor::TYPE_UINT32) {
    number = fields.GetUInt32(*source_, field);
  } else {
    number = fields.GetInt32(*source_, field);
  }
  if (number >= min && number <= max) return number;
  Refuse(name, absl::StrCat(number, " is too ", number < min ? "low" : "high"),
         index);
  return std::nullopt;
}

std::optional<std::string> Binding::GetText(std::string_view name, int index) {
  const FieldDescriptor* field = Visit(name);
  const Reflection& fields = *source_->GetReflection();
  if (index != kSingle) return fields.GetRepeatedString(*source_, field, index);
  if (!fields.HasField(*source_, field)) return std::nullopt;
  if (field->type() != FieldDescriptor::TYPE_ENUM)
    return fields.GetString(*source_, field);
  const int number = fields.GetEnumValue(*source_, field);
  const auto* value = field->enum_type()->FindValueByNumber(number);
  if (value == nullptr) return absl::StrCat(number);
  if (value->name().ends_with("_UNSPECIFIED")) return std::nullopt;
  return std::string(value->name());
}

void Binding::PutNumber(std::string_view name, int64_t number) {
  Message& message = Target();
  const FieldDescriptor* field = FieldOf(message, name);
  const Reflection& fields = *message.GetReflection();
  if (field->is_repeated()) {
    fields.AddInt32(&message, field, static_cast<int32_t>(number));
  } else if (field->type() == FieldDescriptor::TYPE_BOOL) {
    fields.SetBool(&message, field, number != 0);
  } else if (field->type() == FieldDescriptor::TYPE_UINT32) {
    fields.SetUInt32(&message, field, static_cast<uint32_t>(number));
  } else {
    fields.SetInt32(&message, field, static_cast<int32_t>(number));
  }
}

void Binding::PutText(std::string_view name, std::string_view text) {
  Message& message = Target();
  const FieldDescriptor* field = FieldOf(message, name);
  const Reflection& fields = *message.GetReflection();
  if (field->is_repeated()) {
    fields.AddString(&message, field, std::string(text));
  } else if (field->type() == FieldDescriptor::TYPE_ENUM) {
    fields.SetEnum(&message, field, field->enum_type()->FindValueByName(text));
  } else {
    fields.SetString(&message, field, std::string(text));
  }
}

const FieldDescriptor* Binding::Visit(std::string_view name) {
  const FieldDescriptor* field = FieldOf(*source_, name);
  visited_ |= uint64_t{1} << field->index();
  return field;
}

Message& Binding::Target() {
  if (target_ != nullptr) return *target_;
  Message& owner = parent_->Target();
  const FieldDescriptor* field = FieldOf(owner, field_);
  const Reflection& fields = *owner.GetReflection();
  if (index_ == kSingle) {
    target_ = fields.MutableMessage(&owner, field);
  } else if (index_ < fields.FieldSize(owner, field)) {
    target_ = fields.MutableRepeatedMessage(&owner, field, index_);
  } else {
    target_ = fields.AddMessage(&owner, field);
  }
  return *target_;
}

std::string Binding::PathTo(std::string_view field, int index) const {
  std::string path;
  if (parent_ != nullptr) path = parent_->PathTo(field_, index_) + ".";
  absl::StrAppend(&path, field);
  if (index != kSingle) absl::StrAppend(&path, "[", index, "]");
  return path;
}

}  // namespace pokeround::internal
