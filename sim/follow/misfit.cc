#include "sim/follow/misfit.h"

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "mechanics/rules/effect_names.h"

namespace pokeround::follow::internal {

std::string Reason(const Misfit& misfit) {
  const std::string_view name = NameOf(misfit.effect);
  switch (misfit.kind) {
    using enum Misfit::Kind;
    case kNone:
      return "";
    case kShown:
      return misfit.effect == Item::kNone ? "it holds no item"
             : name.empty()               ? "the log contradicts it"
                                          : absl::StrCat("it has shown ", name);
    case kTeraType:
      return "its Tera type is another";
    case kNature:
      return "its team sheet has another nature";
    case kMaxHp:
      return "its HP does not fit";
    case kBarred:
      return absl::StrCat(name, " would have barred its move");
    case kDuration:
      return absl::StrCat(name, " lasted too long");
    case kSilence:
      return absl::StrCat(name, " would have shown");
    case kUnhurt:
      return absl::StrCat(name, " would have hurt it");
    case kReturn:
      return "it would have come back in with other HP or another status";
    case kDealt:
      return absl::StrCat("its ", name, " would have dealt other damage");
    case kTaken:
      return absl::StrCat("it would have taken other damage from ", name);
    case kBestStat:
      return absl::StrCat(name, " would have raised another stat");
    case kStages:
      return absl::StrCat("its ", name,
                          " would have changed its stages otherwise");
    case kOrder:
      return "it would have acted in another order";
  }
  return "";
}

}  // namespace pokeround::follow::internal
