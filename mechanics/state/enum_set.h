// A set of enumerators as plain bits.

#ifndef POKEROUND_MECHANICS_STATE_ENUM_SET_H_
#define POKEROUND_MECHANICS_STATE_ENUM_SET_H_

#include <bit>
#include <cstdint>
#include <initializer_list>

namespace pokeround {

// Holds the enumerators below kWords times the width of Word.
template <typename Enum, typename Word = uint64_t, int kWords = 1>
class EnumSet {
 public:
  constexpr EnumSet() = default;
  constexpr EnumSet(std::initializer_list<Enum> members) {
    for (Enum member : members) Add(member);
  }

  constexpr bool Has(Enum member) const {
    return (words_[WordOf(member)] & BitOf(member)) != 0;
  }
  constexpr bool HasAny(const EnumSet& other) const {
    return !(*this & other).empty();
  }
  constexpr bool empty() const {
    Word all = 0;
    for (Word word : words_) all |= word;
    return all == 0;
  }

  constexpr void Add(Enum member) { words_[WordOf(member)] |= BitOf(member); }
  constexpr void Remove(Enum member) {
    words_[WordOf(member)] &= ~BitOf(member);
  }
  constexpr void Set(Enum member, bool present) {
    present ? Add(member) : Remove(member);
  }
  constexpr void RemoveAll(const EnumSet& other) {
    for (int i = 0; i < kWords; ++i) words_[i] &= ~other.words_[i];
  }

  // Visits the members that the set has now, in order.
  template <typename Visit>
  constexpr void ForEach(Visit visit) const {
    const EnumSet copy = *this;
    for (int i = 0; i < kWords; ++i) {
      for (Word rest = copy.words_[i]; rest != 0; rest &= rest - 1) {
        visit(static_cast<Enum>(i * kWidth + std::countr_zero(rest)));
      }
    }
  }

  constexpr EnumSet& operator|=(const EnumSet& other) {
    for (int i = 0; i < kWords; ++i) words_[i] |= other.words_[i];
    return *this;
  }
  friend constexpr EnumSet operator|(EnumSet a, const EnumSet& b) {
    return a |= b;
  }
  friend constexpr EnumSet operator^(EnumSet a, const EnumSet& b) {
    for (int i = 0; i < kWords; ++i) a.words_[i] ^= b.words_[i];
    return a;
  }
  friend constexpr EnumSet operator&(EnumSet a, const EnumSet& b) {
    for (int i = 0; i < kWords; ++i) a.words_[i] &= b.words_[i];
    return a;
  }
  friend constexpr bool operator==(const EnumSet&, const EnumSet&) = default;

 private:
  static constexpr unsigned kWidth = 8 * sizeof(Word);
  static constexpr unsigned WordOf(Enum member) {
    return kWords == 1 ? 0 : static_cast<unsigned>(member) / kWidth;
  }
  static constexpr Word BitOf(Enum member) {
    return Word{1} << (static_cast<unsigned>(member) % kWidth);
  }

  Word words_[kWords] = {};
};

}  // namespace pokeround

#endif  // POKEROUND_MECHANICS_STATE_ENUM_SET_H_
