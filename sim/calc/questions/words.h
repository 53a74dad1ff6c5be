// The words of a description, and the names among them.

#ifndef POKEROUND_SIM_CALC_QUESTIONS_WORDS_H_
#define POKEROUND_SIM_CALC_QUESTIONS_WORDS_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "mechanics/dex/dex.h"

namespace pokeround::calc::internal {

// All that a run of words can name. "Psychic" is a move and a terrain.
struct Meanings {
  bool any() const {
    return species || item || ability || nature || status || weather ||
           terrain || room || side_condition || volatile_status || move;
  }

  std::string text;
  size_t length = 0;  // In words.
  std::optional<Species> species;
  std::optional<Item> item;
  std::optional<Ability> ability;
  std::optional<Nature> nature;
  std::optional<Status> status;
  std::optional<Weather> weather;
  std::optional<Terrain> terrain;
  std::optional<FieldCondition> room;
  std::optional<SideCondition> side_condition;
  std::optional<Volatile> volatile_status;
  std::optional<Move> move;
};

// A place in a list of words.
class Words {
 public:
  // Figures are parted from what is written onto them: "252+Atk", "hp=120".
  static absl::StatusOr<Words> Split(std::string_view text);

  bool done() const { return at_ >= words_.size(); }
  void Skip(size_t count) { at_ += count; }
  // Empty past the end.
  std::string_view Word(size_t ahead = 0) const {
    return at_ + ahead < words_.size() ? std::string_view(words_[at_ + ahead])
                                       : "";
  }
  std::string Id(size_t ahead = 0) const;
  std::optional<int> Number(size_t ahead = 0) const;

  // Skips the words of `pattern` if they come next, and returns the number that
  // stands for its "#", or else 0. "a|b" is either word.
  std::optional<int> Take(std::string_view pattern);
  // Skips a stat's name if it comes next.
  std::optional<Stat> TakeStat();

  // The longest name that begins here; one without meanings if there is none.
  Meanings Name() const;
  // For words that are no name.
  absl::Status Unknown(bool expects_move) const;

 private:
  std::string Phrase(size_t first, size_t count) const;
  Meanings NameAt(size_t first, size_t longest) const;

  std::vector<std::string> words_;
  size_t at_ = 0;
};

// Whether it only links others, as "after" does.
bool IsLink(std::string_view word);

}  // namespace pokeround::calc::internal

#endif  // POKEROUND_SIM_CALC_QUESTIONS_WORDS_H_
