#include "tests/fuzz/edit_message.h"

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "google/protobuf/text_format.h"
#include "mechanics/dex/names.h"

namespace pokeround::fuzz {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

template <typename T>
T OneOf(std::initializer_list<T> values, Dice& dice) {
  return values.begin()[dice.Below(static_cast<int>(values.size()))];
}

template <typename T>
std::string AnyName(Dice& dice) {
  return std::string(IdOf(static_cast<T>(dice.Below(kCountOf<T>))));
}

// `path` is the field's name after that of its parent.
std::string AnyText(std::string_view path, Dice& dice) {
  constexpr std::pair<std::string_view, std::string (*)(Dice&)> kKinds[] = {
      {"volatiles.name", AnyName<Volatile>},
      {"slot_a.name", AnyName<SlotCondition>},
      {"slot_b.name", AnyName<SlotCondition>},
      {"species", AnyName<Species>},
      {"ability", AnyName<Ability>},
      {"item", AnyName<Item>},
      {"type", AnyName<Type>},
      {"stellar", AnyName<Type>},
      {".move", AnyName<Move>},
      {"_move", AnyName<Move>},
      {"max_base", AnyName<Move>},
      {"success", AnyName<Move>},
      {"status", AnyName<Status>},
      {"nature", AnyName<Nature>},
      {"terrain", AnyName<Terrain>}};
  for (const auto& [part, name] : kKinds) {
    if (absl::StrContains(path, part)) return name(dice);
  }
  if (path.ends_with("gender")) return OneOf({"M", "F", "N"}, dice);
  if (path.ends_with("weather")) return AnyName<Weather>(dice);
  if (path.ends_with("name"))
    return OneOf({AnyName<SideCondition>, AnyName<FieldCondition>}, dice)(dice);
  if (path.ends_with("format")) {
    return absl::StrCat(OneOf({"gen1", "gen2", "gen3", "gen4", "gen5", "gen6",
                               "gen7", "gen8", "gen9", "champions"},
                              dice),
                        OneOf({"singles", "doubles"}, dice));
  }
  if (path.ends_with("seat") || path.ends_with("user") ||
      path.ends_with("target"))
    return OneOf({"p1a", "p1b", "p2a", "p2b"}, dice);
  return absl::StrCat("p", 1 + dice.Below(2), ".", 1 + dice.Below(6));
}

int AnyNumber(Dice& dice) {
  if (dice.Below(3) != 0) return dice.Below(8) - 1;
  return OneOf({-128, -6, 15, 31, 100, 127, 255, 256, 1000, 9999, 32767, 65535,
                INT32_MAX, INT32_MIN},
               dice);
}

// As the text format writes it.
std::string AnyValue(const FieldDescriptor& field, std::string_view parent,
                     Dice& dice) {
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_STRING:
      return absl::StrCat(
          "'", AnyText(absl::StrCat(parent, ".", field.name()), dice), "'");
    case FieldDescriptor::CPPTYPE_BOOL:
      return OneOf({"true", "true", "false"}, dice);
    case FieldDescriptor::CPPTYPE_ENUM:
      return absl::StrCat(dice.Below(field.enum_type()->value_count() + 1));
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return OneOf({"0", "1e-300", "0.5", "1", "50", "100", "inf", "nan"},
                   dice);
    case FieldDescriptor::CPPTYPE_UINT32:
      return absl::StrCat(static_cast<uint32_t>(AnyNumber(dice)));
    default:
      return absl::StrCat(AnyNumber(dice));
  }
}

// Most of a state is in its inner messages, so they are picked more often.
const FieldDescriptor& AnyField(const Message& message, Dice& dice) {
  const auto& type = *message.GetDescriptor();
  for (int tries = dice.Below(2) == 0 ? 0 : type.field_count();; --tries) {
    const FieldDescriptor& field = *type.field(dice.Below(type.field_count()));
    if (tries == 0 || field.message_type() != nullptr) return field;
  }
}

void Edit(Message& message, std::string_view parent, Dice& dice) {
  const Reflection& fields = *message.GetReflection();
  const FieldDescriptor& field = AnyField(message, dice);
  const int size = field.is_repeated() ? fields.FieldSize(message, &field) : 0;
  if (dice.Below(12) == 0)
    return size > 0 ? fields.RemoveLast(&message, &field)
                    : fields.ClearField(&message, &field);
  const bool replaces = size > 0 && dice.Below(6) != 0;
  if (field.message_type() == nullptr) {
    if (google::protobuf::TextFormat::ParseFieldValueFromString(
            AnyValue(field, parent, dice), &field, &message) &&
        replaces) {
      fields.SwapElements(&message, &field, dice.Below(size), size);
      fields.RemoveLast(&message, &field);
    }
  } else if (!field.is_repeated()) {
    Edit(*fields.MutableMessage(&message, &field), field.name(), dice);
  } else if (replaces) {
    Edit(*fields.MutableRepeatedMessage(&message, &field, dice.Below(size)),
         field.name(), dice);
  } else {
    // The first field says what an entry is, and it needs no other.
    Message& entry = *fields.AddMessage(&message, &field);
    const FieldDescriptor& first = *entry.GetDescriptor()->field(0);
    if (first.message_type() != nullptr ||
        !google::protobuf::TextFormat::ParseFieldValueFromString(
            AnyValue(first, field.name(), dice), &first, &entry) ||
        dice.Below(2) == 0) {
      Edit(entry, field.name(), dice);
    }
  }
}

}  // namespace

void EditMessage(Message& message, Dice& dice) { Edit(message, "", dice); }

}  // namespace pokeround::fuzz
