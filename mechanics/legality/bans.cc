#include "mechanics/legality/bans.h"

#include <algorithm>
#include <ranges>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"

namespace pokeround::internal {
namespace {

using Kind = Subject::Kind;
using Sign = Listing::Sign;
using enum Verdict::Kind;

bool IsAboutExistence(std::string_view tag) {
  return HasWord("past future lgpe unobtainable cap custom nonexistent", tag);
}

bool IsAboutPokemon(const Subject& subject) {
  const CatalogTag* tag = FindCatalogTag(subject.tag);
  return subject.kind <= Kind::kFamily ||
         (tag != nullptr && tag->marks_species);
}

// A restriction lifts an earlier ban of the same subject, and decides nothing.
Verdict VerdictOf(const Bans::Ruling& ruling) {
  return {ruling.sign == Sign::kBan     ? kBanned
          : ruling.sign == Sign::kAllow ? kAllowed
                                        : kUndecided,
          ruling.rule, ruling.subjects[0].tag};
}

}  // namespace

Bans::Bans(const RuleTable& table, const Edition& edition, const Dex& dex)
    : edition_(edition), dex_(dex) {
  for (const RuleTable::Entry& entry : table.entries()) {
    if (!IsListing(entry.rule)) continue;
    const bool of_a_rule =
        !entry.included_by.empty() && entry.included_by.back()->slots == 0;
    Take({ParseListing(entry.rule).value(),
          of_a_rule ? entry.included_by.back()->name : ""});
  }
  for (const Ruling& ruling : by_name_) {
    const Subject& subject = ruling.subjects[0];
    if (subject.kind <= Kind::kFamily)
      (subject.kind == Kind::kForme
           ? formes_
           : families_)[static_cast<Species>(subject.id)] = VerdictOf(ruling);
  }
  Judge(Kind::kTag, "allpokemon", tiers_);
  Judge(Kind::kMove, "allmoves", moves_);
  Judge(Kind::kItem, "allitems", items_);
  Judge(Kind::kAbility, "allabilities", abilities_);
  for (const auto& [rule, refused] : edition.filters()) {
    if (table.Has(rule)) TakeFilter(*FindCatalogRule(rule), refused);
  }
}

void Bans::Take(Ruling ruling) {
  std::vector<Ruling>& kind = ruling.is_combination() ? combinations_
                              : ruling.subjects[0].kind == Kind::kTag
                                  ? by_tag_
                                  : by_name_;
  if (ruling.subjects[0].tag == "allpokemon") {
    for (std::vector<Ruling>* rulings : {&by_name_, &by_tag_})
      std::erase_if(*rulings, [](const Ruling& earlier) {
        return IsAboutPokemon(earlier.subjects[0]);
      });
  }
  std::erase_if(kind, [&](const Ruling& earlier) {
    return earlier.subjects == ruling.subjects;
  });
  if (!ruling.is_combination() || ruling.sign != Sign::kAllow)
    kind.push_back(std::move(ruling));
}

void Bans::TakeFilter(const CatalogEntry& rule, const Fields& refused) {
  // Only the National Dex yields to a listing by name.
  const bool is_dex = rule.id == "natdexmod";
  const auto refuse = [&]<typename Id>(std::string_view ids, Kind kind,
                                       EnumArray<Id, Verdict>& verdicts) {
    for (const std::string_view word : WordsOf(ids)) {
      const Id id = FindName<Id>(word).value_or(Id::kNone);
      if (!verdicts[id].refused() &&
          !(is_dex && ByName(kind, id).kind == kAllowed))
        verdicts[id] = {is_dex ? kAbsent : kBanned, rule.name};
    }
  };
  refuse(refused[2], Kind::kForme, filtered_);
  refuse(refused[3], Kind::kMove, moves_);
  refuse(refused[4], Kind::kItem, items_);
}

template <typename Id>
Verdict Bans::ByName(Kind kind, Id id) const {
  const auto found = std::ranges::find_if(by_name_, [&](const Ruling& ruling) {
    return ruling.subjects[0].Is(kind, id);
  });
  return found == by_name_.end() ? Verdict() : VerdictOf(*found);
}
template Verdict Bans::ByName(Kind, Nature) const;

// The latest listing decides, but allowing a tier brings nothing into being.
Verdict Bans::ByTags(std::string_view tags) const {
  const bool absent = HasWord(tags, "nonexistent") && BansTag("nonexistent");
  for (const Ruling& ruling : std::views::reverse(by_tag_)) {
    const Verdict verdict = VerdictOf(ruling);
    if (verdict.kind == kUndecided || !HasWord(tags, verdict.tag)) continue;
    if (IsAboutExistence(verdict.tag))
      return {verdict.refused() ? kAbsent : kAllowed};
    if (verdict.refused() || !absent) return verdict;
  }
  return {};
}

template <typename Id>
void Bans::Judge(Kind kind, std::string_view all,
                 EnumArray<Id, Verdict>& verdicts) const {
  const bool only_listed = BansTag(all);
  for (int i = 1; i < kCapacityOf<Id>; ++i) {
    Verdict& verdict = verdicts[static_cast<Id>(i)];
    verdict = ByTags(edition_.TagsOf(static_cast<Id>(i)));
    if (verdict.kind == kUndecided && only_listed) verdict = {kBanned};
  }
  for (const Ruling& ruling : by_name_) {
    const Subject& subject = ruling.subjects[0];
    if (subject.kind == kind && ruling.sign != Sign::kRestrict)
      verdicts[static_cast<Id>(subject.id)] = VerdictOf(ruling);
  }
}

bool Bans::BansTag(std::string_view tag) const {
  return std::ranges::any_of(by_tag_, [&](const Ruling& ruling) {
    return ruling.sign == Sign::kBan && ruling.subjects[0].tag == tag;
  });
}

// The most particular listing decides: a forme's, its family's, a tag's.
Verdict Bans::Of(Species brought, Species fighting, bool gigantamax) const {
  const bool by_choice = dex_[fighting].is_mega || dex_[fighting].is_primal;
  Verdict verdict = by_choice ? formes_[brought] : Verdict();
  const auto otherwise = [&](Verdict next) {
    if (verdict.kind == kUndecided) verdict = next;
  };
  otherwise(formes_[fighting]);
  if (dex_[fighting].is_primal && BansTag("mega"))
    otherwise({kBanned, "", "mega"});
  if (gigantamax) {
    otherwise(formes_[FindName<Species>(absl::StrCat(IdOf(brought), "gmax"))
                          .value_or(Species::kNone)]);
    if (BansTag("gigantamax")) otherwise({kBanned, "", "gigantamax"});
  }
  const Species family = dex_[brought].base_species;
  // Allowing a family brings none of its absent formes into being.
  if (families_[family].refused() || tiers_[brought].kind != kAbsent ||
      tiers_[family].kind == kAbsent)
    otherwise(families_[family]);
  otherwise(tiers_[fighting]);
  return !verdict.refused() && filtered_[brought].refused() ? filtered_[brought]
                                                            : verdict;
}

bool Bans::IsRestricted(Species species) const {
  for (const auto& [kind, id] :
       {std::pair(Kind::kForme, species),
        std::pair(Kind::kFamily, dex_[species].base_species)}) {
    for (const Ruling& ruling : by_name_) {
      if (ruling.sign != Sign::kBan && ruling.subjects[0].Is(kind, id))
        return ruling.sign == Sign::kRestrict;
    }
  }
  for (const Ruling& ruling : std::views::reverse(by_tag_)) {
    const std::string_view tag = ruling.subjects[0].tag;
    if (ruling.sign != Sign::kBan &&
        (tag == "allpokemon" || HasWord(edition_.TagsOf(species), tag)))
      return ruling.sign == Sign::kRestrict;
  }
  return false;
}

}  // namespace pokeround::internal
