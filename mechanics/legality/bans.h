// What a format's listings and filters make of each species, move, item and
// ability.

#ifndef POKEROUND_MECHANICS_LEGALITY_BANS_H_
#define POKEROUND_MECHANICS_LEGALITY_BANS_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "mechanics/formats/listing.h"
#include "mechanics/formats/rule_table.h"
#include "mechanics/legality/edition.h"

namespace pokeround::internal {

struct Verdict {
  enum class Kind : uint8_t { kUndecided, kAllowed, kBanned, kAbsent };

  bool refused() const { return kind >= Kind::kBanned; }

  Kind kind = Kind::kUndecided;
  std::string_view
      rule;  // The name of the rule that says so, if not the format.
  std::string_view tag;  // If it goes by one.
};

class Bans {
 public:
  struct Ruling : Listing {
    std::string_view rule;
  };

  Bans(const RuleTable& table, const Edition& edition, const Dex& dex);

  // `fighting` is the forme that `brought` takes by its item or its move.
  Verdict Of(Species brought, Species fighting, bool gigantamax) const;
  Verdict Of(Move id) const { return moves_[id]; }
  Verdict Of(Item id) const { return items_[id]; }
  Verdict Of(Ability id) const { return abilities_[id]; }
  Verdict Of(Nature id) const { return ByName(Subject::Kind::kNature, id); }

  bool IsRestricted(Species species) const;
  bool BansTag(std::string_view tag) const;
  std::span<const Ruling> combinations() const { return combinations_; }

 private:
  void Take(Ruling ruling);
  void TakeFilter(const CatalogEntry& rule, const Fields& refused);
  template <typename Id>
  Verdict ByName(Subject::Kind kind, Id id) const;
  Verdict ByTags(std::string_view tags) const;
  template <typename Id>
  void Judge(Subject::Kind kind, std::string_view all,
             EnumArray<Id, Verdict>& verdicts) const;

  const Edition& edition_;
  const Dex& dex_;
  // The latest of each subject, in order.
  std::vector<Ruling> by_name_, by_tag_, combinations_;
  EnumArray<Species, Verdict> formes_, families_, tiers_, filtered_;
  EnumArray<Move, Verdict> moves_;
  EnumArray<Item, Verdict> items_;
  EnumArray<Ability, Verdict> abilities_;
};

}  // namespace pokeround::internal

#endif  // POKEROUND_MECHANICS_LEGALITY_BANS_H_
