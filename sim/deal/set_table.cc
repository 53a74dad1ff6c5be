#include "sim/deal/set_table.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/hidden_power.h"
#include "util/records.h"

namespace pokeround::internal {
namespace {

constexpr std::string_view kLetters =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

// A word, with its value looked up.
struct Word {
  explicit Word(std::string_view text) : kind(text[0]) {
    text.remove_prefix(2);
    const auto number = [](auto id) { return id ? static_cast<int>(*id) : 0; };
    value = kind == 'a'                  ? number(FindName<Ability>(text))
            : kind == 'i'                ? number(FindName<Item>(text))
            : kind == 'm'                ? number(FindName<Move>(text))
            : kind == 'n'                ? number(FindName<Nature>(text))
            : kind == 't' || kind == 'h' ? number(FindName<Type>(text))
                                         : NumberIn(text);
    const Fields parts = FieldsOf(text, '/');
    for (int i = 0; i < 6; ++i) spread.values[i] = NumberIn(parts[i]);
  }

  void WriteTo(PokemonSet& set) const {
    switch (kind) {
      case 'a':
        set.ability = static_cast<Ability>(value);
        return;
      case 'e':
        set.training.evs = spread;
        return;
      case 'g':
        set.gigantamax = true;
        return;
      case 'h':
        set.hidden_power_type = static_cast<Type>(value);
        return;
      case 'i':
        set.item = static_cast<Item>(value);
        return;
      case 'l':
        set.training.level = value;
        return;
      case 'm':
        *std::ranges::find(set.moves, Move::kNone) = static_cast<Move>(value);
        return;
      case 'n':
        set.training.nature = static_cast<Nature>(value);
        return;
      case 't':
        set.tera_type = static_cast<Type>(value);
        return;
      case 'v':
        set.training.ivs = spread;
        return;
      default:
        set.happiness = value;
    }
  }

  char kind;
  int value;
  PerStat<uint8_t> spread;
};

// What being a member brings with it.
struct Membership {
  void Add(const Membership& other) {
    limits.insert(limits.end(), other.limits.begin(), other.limits.end());
    slots &= other.slots;
    needs |= other.needs;
    gives |= other.gives;
  }

  std::vector<uint16_t> limits;
  uint8_t slots = 0xff, needs = 0, gives = 0;
};

}  // namespace

class SetTable::Reader {
 public:
  explicit Reader(SetTable& table) : table_(table) {}

  void Take(const Fields& record) {
    if (record[0] == "table") {
      // Gen 1 has no genders, and these games have types that changed later.
      const Game game = FindName<Game>(record[1].substr(0, 4)).value_or(game_);
      if (game < Game::kGen7) game_ = game;
    } else if (record[0] == "limit") {
      for (const std::string_view member : WordsOf(record[3]))
        members_[member].limits.push_back(table_.most_.size());
      table_.most_.push_back(NumberIn(record[2]));
    } else if (record[0] == "needs") {
      for (const std::string_view member : WordsOf(record[2]))
        members_[member].gives |= next_need_;
      for (const std::string_view member : WordsOf(record[3]))
        members_[member].needs |= next_need_;
      next_need_ *= 2;
    } else if (record[0] == "slots") {
      members_[record[1]].slots = NumberIn(record[2]);
    } else if (record[0] == "species") {
      TakeSpecies(record[1], record[2], record[3]);
    }
  }

 private:
  Membership Of(std::string_view member) const {
    const auto found = members_.find(member);
    return found == members_.end() ? Membership() : found->second;
  }

  void TakeSpecies(std::string_view id, std::string_view palette,
                   std::string_view sets) {
    const Dex& dex = DexOf(game_);
    const Species species = FindName<Species>(id).value_or(Species::kNone);
    const SpeciesData& data = dex[species];
    const PokemonSet blank = {
        .species = species,
        .gender = data.fixed_gender ? data.gender : Gender::kMale,
        .tera_type = data.required_tera_type != Type::kNone
                         ? data.required_tera_type
                         : data.types[0],
        .hidden_power_type = Type::kNone,
        .blank_gender = !data.fixed_gender};
    std::vector<std::pair<Word, Membership>> words;
    for (const std::string_view word : WordsOf(palette))
      words.emplace_back(Word(word), Of(word))
          .second.Add(Of(absl::StrCat(id, "+", word)));
    const Membership of_species = Of(id);
    for (const std::string_view text : WordsOf(sets)) {
      const Fields parts = FieldsOf(text, ',');
      Entry entry = {blank, NumberIn(parts[1]), NumberIn(parts[2])};
      Membership all = of_species;
      for (const char letter : parts[0]) {
        const auto& [word, membership] = words[kLetters.find(letter)];
        word.WriteTo(entry.set);
        all.Add(membership);
      }
      if (entry.set.hidden_power_type == Type::kNone)
        entry.set.hidden_power_type =
            HiddenPowerType(dex, entry.set.training.ivs);
      Add(entry, std::move(all));
    }
  }

  void Add(const Entry& entry, Membership all) {
    std::ranges::sort(all.limits);
    all.limits.erase(std::unique(all.limits.begin(), all.limits.end()),
                     all.limits.end());
    table_.entries_.push_back(entry);
    table_.terms_.push_back({0, static_cast<uint32_t>(table_.limits_.size()),
                             static_cast<uint8_t>(all.limits.size()), all.slots,
                             static_cast<uint8_t>(all.needs & ~all.gives),
                             all.gives});
    table_.limits_.insert(table_.limits_.end(), all.limits.begin(),
                          all.limits.end());
  }

  SetTable& table_;
  std::map<std::string_view, Membership> members_;
  Game game_ = Game::kGen9;
  int next_need_ = 1;
};

SetTable::SetTable(std::string_view records) {
  Reader reader(*this);
  ForEachRecord(records, [&](const Fields& record) { reader.Take(record); });
  assert(most_.size() <= kMostLimits);
  std::vector<int> weights(entries_.size());
  std::ranges::transform(entries_, weights.begin(), &Entry::weight);
  Reweigh(weights);
}

void SetTable::Reweigh(std::span<const int> weights) {
  uint32_t sum = 0;
  for (size_t i = 0; i < entries_.size(); ++i)
    terms_[i].weights_so_far = sum += entries_[i].weight = weights[i];
  shift_ = std::bit_width(sum / entries_.size());
  guide_.clear();
  for (int i = 0; guide_.size() << shift_ < sum;) {
    while (terms_[i].weights_so_far <= guide_.size() << shift_) ++i;
    guide_.push_back(i);
  }
}

int SetTable::Pick(Dice& dice) const {
  const uint32_t point =
      dice.Below(static_cast<int>(terms_.back().weights_so_far));
  int i = guide_[point >> shift_];
  while (terms_[i].weights_so_far <= point) ++i;
  return i;
}

bool SetTable::TryToDraw(Dice& dice, Hand& hand) const {
  constexpr int kMostTries = 2000;
  std::array<uint8_t, kMostLimits> room;
  std::ranges::copy(most_, room.begin());
  int given = 0;
  for (int slot = 0, tries = 0; slot < kMaxTeamSize; ++tries) {
    if (tries == kMostTries) return false;
    hand[slot] = Pick(dice);
    const Terms& terms = terms_[hand[slot]];
    const std::span limits(&limits_[terms.first_limit], terms.limit_count);
    if ((terms.slots >> slot & 1) == 0 || (terms.needs & ~given) != 0 ||
        std::ranges::any_of(limits,
                            [&](int limit) { return room[limit] == 0; })) {
      continue;
    }
    for (const int limit : limits) --room[limit];
    given |= terms.gives;
    ++slot;
  }
  return true;
}

SetTable::Hand SetTable::Draw(Dice& dice) const {
  Hand hand;
  while (!TryToDraw(dice, hand)) {
  }
  return hand;
}

Team SetTable::Deal(Dice& dice) const {
  Team team;
  for (const int place : Draw(dice)) {
    auto& moves = (team.members[team.size++] = entries_[place].set).moves;
    for (int i = 1; i < kMaxMoves && moves[i] != Move::kNone; ++i)
      std::swap(moves[i], moves[dice.Below(i + 1)]);
  }
  return team;
}

}  // namespace pokeround::internal
