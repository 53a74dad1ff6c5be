#include "sim/model/inspection.h"

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "mechanics/rules/effect_names.h"
#include "sim/model/spelling.h"
#include "util/error.h"

namespace pokeround::internal {

Inspector Inspector::In(std::string_view field, int index) const {
  Inspector child(rules_, state_, fault_);
  child.parent_ = this;
  child.field_ = field;
  child.index_ = index;
  return child;
}

Inspector Inspector::In(std::string_view field, Effect condition) const {
  Inspector child = In(field);
  child.condition_ = condition;
  return child;
}

Inspector Inspector::InParty(int position) const {
  const int slots = state_.slots();
  return position < slots ? In("active", position)
                          : In("bench", position - slots);
}

void Inspector::Playable(std::string_view field, Effect effect) const {
  if (effect.as<int>() == 0) return;
  if (!Exists(dex(), effect)) {
    Fail(field,
         absl::StrCat(NameOf(effect), " is not in ", NameOf(rules_.game())));
  } else if (!rules_.Implements(effect)) {
    Fail(field, absl::StrCat("these rules do not implement the ",
                             NameOf(effect.kind()), " ", NameOf(effect)));
  }
}

void Inspector::Present(std::string_view field, Effect effect) const {
  Need(effect.as<int>() != 0, field, "one is needed");
  Playable(field, effect);
}

void Inspector::Member(std::string_view field, MonId id) const {
  if (id == MonId::kNone) return;
  if (SideOf(id) > 1 || state_.sides[SideOf(id)].PositionOf(id) < 0)
    Fail(field, "the battle has no " + Spelling<MonId>::Write(id));
}

void Inspector::Somebody(std::string_view field, MonId id) const {
  Need(id != MonId::kNone, field, "a Pokémon is needed");
  Member(field, id);
}

void Inspector::Seat(std::string_view field, int seat) const {
  Need(seat >= 0 && seat < kSeats && seat % kMaxSlots < state_.slots(), field,
       "the battle has no such slot");
}

void Inspector::Fail(std::string_view field, std::string_view why) const {
  if (!ok()) return;
  const std::string path = Path();
  fault_ = Located(
      absl::StrCat(path, path.empty() || field.empty() ? "" : ".", field),
      absl::InvalidArgumentError(why));
}

void Inspector::FailRange(std::string_view field, int value, int min,
                          int max) const {
  Fail(field, absl::StrCat("expected ", min,
                           min == max ? "" : absl::StrCat(" to ", max),
                           ", not ", value));
}

std::string Inspector::Path() const {
  if (parent_ == nullptr) return "";
  std::string path = parent_->Path();
  absl::StrAppend(&path, path.empty() ? "" : ".", field_);
  if (index_ >= 0) absl::StrAppend(&path, "[", index_, "]");
  if (!condition_.none()) absl::StrAppend(&path, "[", NameOf(condition_), "]");
  return path;
}

}  // namespace pokeround::internal
