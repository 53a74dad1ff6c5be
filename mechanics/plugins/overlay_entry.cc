#include "mechanics/plugins/overlay_entry.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "mechanics/state/pokemon.h"
#include "util/text.h"

namespace pokeround::internal {

using google::protobuf::FieldDescriptor;

const FieldDescriptor* OverlayEntry::Find(std::string_view field) const {
  return message_->GetDescriptor()->FindFieldByName(field);
}

const FieldDescriptor* OverlayEntry::Visit(std::string_view field) {
  const FieldDescriptor* found = Find(field);
  visited_ |= uint64_t{1} << found->index();
  return found;
}

int OverlayEntry::LineOf(std::string_view field, int index) const {
  const FieldDescriptor* found = Find(field);
  if (places_ == nullptr || found == nullptr) return 0;
  return 1 + places_->GetLocation(found, found->is_repeated() ? index : kSingle)
                 .line;
}

std::vector<std::string> OverlayEntry::Unset() const {
  if (LineOf("unset") == 0) return {};
  const auto names =
      message_->GetReflection()->GetRepeatedFieldRef<std::string>(
          *message_, Find("unset"));
  return {names.begin(), names.end()};
}

bool OverlayEntry::Given(std::string_view field) const {
  return LineOf(field) != 0 || std::ranges::count(Unset(), field) > 0;
}

void OverlayEntry::Fail(std::string_view field, std::string_view why) const {
  if (!ok()) return;
  const int line = LineOf(field);
  *error_ = absl::InvalidArgumentError(
      absl::StrCat("line ", line != 0 ? line : line_, ": ", label_,
                   label_.empty() ? "" : ": ", field, ": ", why));
}

void OverlayEntry::RefuseOthers(std::string_view why) {
  for (const std::string& name : Unset()) {
    if (Find(name) == nullptr)
      Fail("unset", "there is no field " + Quote(name));
  }
  const google::protobuf::Descriptor& type = *message_->GetDescriptor();
  for (int i = 0; i < type.field_count(); ++i) {
    const std::string_view field = type.field(i)->name();
    Need((visited_ >> i & 1) != 0 || field == "unset" || !Given(field), field,
         why);
  }
}

int OverlayEntry::Count(std::string_view field, int least, int most) {
  const int size =
      message_->GetReflection()->FieldSize(*message_, Visit(field));
  if (size >= least && size <= most) return size;
  Fail(field, absl::StrCat("expected ", least == most ? "" : "at most ", most,
                           " values, not ", size));
  return 0;
}

int64_t OverlayEntry::Number(std::string_view field, int index, int64_t least,
                             int64_t most) {
  const google::protobuf::Reflection& reflection = *message_->GetReflection();
  const FieldDescriptor* found = Visit(field);
  int64_t number = 0;
  if (found->cpp_type() == FieldDescriptor::CPPTYPE_BOOL) {
    number = reflection.GetBool(*message_, found);
  } else if (found->cpp_type() == FieldDescriptor::CPPTYPE_INT32) {
    number = reflection.GetInt32(*message_, found);
  } else {
    number = index == kSingle
                 ? reflection.GetUInt32(*message_, found)
                 : reflection.GetRepeatedUInt32(*message_, found, index);
  }
  Need(number >= least, field, absl::StrCat(number, " is too low"));
  Need(number <= most, field, absl::StrCat(number, " is too high"));
  return ok() ? number : 0;
}

int OverlayEntry::Enumerator(std::string_view field, int index, int least) {
  const google::protobuf::Reflection& reflection = *message_->GetReflection();
  const FieldDescriptor* found = Visit(field);
  const int number =
      index == kSingle
          ? reflection.GetEnumValue(*message_, found)
          : reflection.GetRepeatedEnumValue(*message_, found, index);
  const google::protobuf::EnumDescriptor& type = *found->enum_type();
  if (number >= least && type.FindValueByNumber(number) != nullptr)
    return number;
  Fail(field, absl::StrCat("expected a name such as ", type.value(1)->name()));
  return least;
}

std::string OverlayEntry::Text(std::string_view field, int index) {
  const google::protobuf::Reflection& reflection = *message_->GetReflection();
  return index == kSingle
             ? reflection.GetString(*message_, Visit(field))
             : reflection.GetRepeatedString(*message_, Visit(field), index);
}

std::string OverlayEntry::Text(std::string_view field) {
  return Text(field, kSingle);
}

OverlayEntry OverlayEntry::Child(std::string_view field, int index) {
  const google::protobuf::Reflection& reflection = *message_->GetReflection();
  const FieldDescriptor* found = Visit(field);
  OverlayEntry child = *this;
  child.message_ = index == kSingle ? &reflection.GetMessage(*message_, found)
                                    : &reflection.GetRepeatedMessage(
                                          *message_, found, index);
  child.places_ =
      places_ != nullptr ? places_->GetTreeForNested(found, index) : nullptr;
  child.label_ = absl::StrCat(label_, label_.empty() ? "" : ": ", field);
  child.visited_ = 0;
  // A list in brackets has one place for all its entries.
  child.line_ = std::max(child.LineOf("id"), child.LineOf("name"));
  if (child.line_ == 0)
    child.line_ = std::max({line_, LineOf(field), LineOf(field, index)});
  return child;
}

std::vector<OverlayEntry> OverlayEntry::Entries(std::string_view field) {
  constexpr int kMoreThanAnyDexHas = 4096;
  std::vector<OverlayEntry> entries;
  const int size = Count(field, 0, kMoreThanAnyDexHas);
  for (int i = 0; i < size; ++i) entries.push_back(Child(field, i));
  return entries;
}

// The enums of dex.proto follow those of dex.h, but begin with UNSPECIFIED.

uint64_t OverlayEntry::Flags(std::string_view field) {
  uint64_t flags = 0;
  for (int i = Count(field, 0, INT32_MAX); i-- > 0;)
    flags |= uint64_t{1} << (Enumerator(field, i, 1) - 1);
  return flags;
}

void OverlayEntry::Convert(std::string_view field, int index, Category& value) {
  value = static_cast<Category>(Enumerator(field, index, 1) - 1);
}

void OverlayEntry::Convert(std::string_view field, int index,
                           MoveTarget& value) {
  value = static_cast<MoveTarget>(Enumerator(field, index, 1) - 1);
}

void OverlayEntry::Convert(std::string_view field, int index, ZEffect& value) {
  value = static_cast<ZEffect>(Enumerator(field, index, 0));
}

void OverlayEntry::Convert(std::string_view field, int index, Boosts& value) {
  OverlayEntry child = Child(field, index);
  ForEachStage([&](Stat stat) { child.Read(IdOf(stat), value[stat]); });
}

void OverlayEntry::Convert(std::string_view field, int index, Fraction& value) {
  OverlayEntry child = Child(field, index);
  child.Read("num", value.num);
  child.Read("den", value.den);
}

void OverlayEntry::Convert(std::string_view field, int index,
                           Secondary& value) {
  OverlayEntry child = Child(field, index);
  child.Read("chance", value.chance);
  child.Need(value.chance != 0, "chance", "expected 1 to 100");
  child.Read("status", value.status);
  child.Read("volatile_status", value.volatile_status);
  child.Read("boosts", value.boosts);
  child.Read("self_boosts", value.self_boosts);
}

void OverlayEntry::Convert(std::string_view field, int index,
                           MegaEvolution& value) {
  OverlayEntry child = Child(field, index);
  child.Read("from", value.from);
  child.Need(value.from != Species::kNone, "from", "one is needed");
  child.Read("to", value.to);
}

}  // namespace pokeround::internal
