// The export format. Blank lines cannot be trusted to separate sets, so each
// line is judged by its own shape and by the line after it.

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "mechanics/dex/names.h"
#include "mechanics/teams/parsers.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::internal {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
constexpr size_t kMaxSpreadBytes = 400;

// As against prose.
bool CouldBeName(std::string_view text) {
  return ToId(text).size() <= 28 && std::ranges::count(text, ' ') <= 4;
}

bool IsSpecies(std::string_view name) {
  return CouldBeName(name) && FindSpecies(name);
}

bool IsItem(std::string_view name) {
  return !name.empty() && CouldBeName(name) && FindName<Item>(name);
}

std::string_view Trim(std::string_view text) {
  return absl::StripAsciiWhitespace(text);
}

// Where the value of a "Key: value" line goes.
struct Key {
  std::string_view id;
  Written SetDraft::* field = nullptr;
  PerStat<Written> SetDraft::* spread = nullptr;
};

constexpr Key kKeys[] = {
    {"ability", &SetDraft::ability},
    {"trait", &SetDraft::ability},
    {"item", &SetDraft::item},
    {"helditem", &SetDraft::item},
    {"level", &SetDraft::level},
    {"gender", &SetDraft::gender},
    {"nature", &SetDraft::nature},
    {"statalignment", &SetDraft::nature},
    {"happiness", &SetDraft::happiness},
    {"friendship", &SetDraft::happiness},
    {"teratype", &SetDraft::tera_type},
    {"tera", &SetDraft::tera_type},
    {"hiddenpower", &SetDraft::hidden_power_type},
    {"dynamaxlevel", &SetDraft::dynamax_level},
    {"gigantamax", &SetDraft::gigantamax},
    {"evs", nullptr, &SetDraft::evs},
    {"sps", nullptr, &SetDraft::evs},
    {"statpoints", nullptr, &SetDraft::evs},
    {"ivs", nullptr, &SetDraft::ivs},
    {"shiny", &SetDraft::shiny},
    {"pokeball", &SetDraft::ball},
    {"ball", &SetDraft::ball},
    {"moves"},
};

struct Attribute {
  Key key;
  std::string_view value;
};

std::optional<Attribute> AsAttribute(std::string_view text) {
  if (const size_t colon = text.find(':'); colon != kNowhere) {
    const Key* key =
        std::ranges::find(kKeys, ToId(text.substr(0, colon)), &Key::id);
    if (key == std::end(kKeys)) return std::nullopt;
    return Attribute{*key, Trim(text.substr(colon + 1))};
  }
  const std::vector<std::string_view> words =
      absl::StrSplit(text.substr(0, text.find("(+")), ' ', absl::SkipEmpty());
  if (words.size() != 2 || !absl::EqualsIgnoreCase(words[1], "nature"))
    return std::nullopt;
  return Attribute{{"nature", &SetDraft::nature},
                   words[0] == "undefined" ? "" : words[0]};
}

// "[Rough Skin] @ Life Orb", the second line of a set in the newer team
// builder. Either half may be missing.
struct Equipment {
  std::string_view ability, item;
};

std::optional<Equipment> AsEquipment(std::string_view text) {
  Equipment equipment;
  if (const size_t close = text.find(']');
      text.starts_with('[') && close != kNowhere) {
    equipment.ability = Trim(text.substr(1, close - 1));
    text = Trim(text.substr(close + 1));
  } else if (!text.starts_with("@ ")) {
    return std::nullopt;
  }
  if (!text.empty() && !absl::ConsumePrefix(&text, "@")) return std::nullopt;
  equipment.item = Trim(text);
  if (ToId(equipment.ability) == "selectability") equipment.ability = "";
  return equipment;
}

std::optional<std::string_view> AfterBullet(std::string_view text) {
  for (std::string_view bullet :
       {"-", "~", "*", "•", "‐", "‑", "–", "—", "−"}) {
    if (absl::ConsumePrefix(&text, bullet)) return Trim(text);
  }
  return std::nullopt;
}

bool IsMove(std::string_view name) {
  return HiddenPowerSuffix(name) || (CouldBeName(name) && FindName<Move>(name));
}

// Takes the "(inner)" off the end of `text`, if there is one.
std::optional<std::string_view> TakeParenthesis(std::string_view& text) {
  const size_t open = text.rfind('(');
  if (open == kNowhere || !text.ends_with(')')) return std::nullopt;
  const std::string_view inner = text.substr(open + 1, text.size() - open - 2);
  text = Trim(text.substr(0, open));
  return Trim(inner);
}

// "Nickname (Species) (F) @ Item", the first line of a set.
struct Heading {
  explicit Heading(std::string_view text) {
    // An @ before the species' parenthesis is part of the nickname.
    const size_t at = text.rfind('@');
    if (at != kNowhere && !text.ends_with(')')) {
      item = Trim(text.substr(at + 1));
      text = Trim(text.substr(0, at));
    }
    std::string_view rest = text;
    std::optional<std::string_view> inner = TakeParenthesis(rest);
    if (inner && (absl::EqualsIgnoreCase(*inner, "M") ||
                  absl::EqualsIgnoreCase(*inner, "F"))) {
      gender = *inner;
      text = rest;
      inner = TakeParenthesis(rest);
    }
    species = text;
    // The parenthesis of "Rotom (Wash)" is part of the species.
    if (inner && (IsSpecies(*inner) || !IsSpecies(text))) {
      nickname = rest;
      species = *inner;
    }
    known = IsSpecies(species);
  }

  std::string_view nickname, species, gender, item;
  bool known = false;
};

// Old exports wrote Speed as "Spd", next to "SAtk" and "SDef".
std::optional<Stat> StatOf(std::string_view word, std::string_view line) {
  constexpr std::pair<std::string_view, Stat> kOldNames[] = {
      {"satk", Stat::kSpa},
      {"spc", Stat::kSpa},
      {"special", Stat::kSpa},
      {"sdef", Stat::kSpd}};
  const bool old_style = absl::StrContainsIgnoreCase(line, "satk") ||
                         absl::StrContainsIgnoreCase(line, "sdef");
  const bool new_style = absl::StrContainsIgnoreCase(line, " spe") ||
                         absl::StrContains(line, "Spa");
  const std::string id = ToId(word);
  if (id == "spd" && (old_style || (word == "Spd" && !new_style)))
    return Stat::kSpe;
  for (const auto& [name, stat] : kOldNames) {
    if (id == name) return stat;
  }
  const std::optional<Stat> stat = FindName<Stat>(word);
  return stat > Stat::kSpe ? std::nullopt : stat;
}

class ExportParser {
 public:
  explicit ExportParser(const TeamOptions& options) : options_(options) {}

  absl::StatusOr<TeamDraft> Run(std::span<const Line> lines) {
    for (size_t i = 0; i < lines.size(); ++i) {
      const absl::Status status =
          Take(lines[i], i + 1 < lines.size() ? lines[i + 1] : Line{});
      if (!status.ok()) return status;
    }
    EndNote();
    return std::move(team_);
  }

 private:
  bool in_set() const { return !team_.sets.empty() && !in_notes_; }
  SetDraft& set() { return team_.sets.back(); }

  absl::Status Take(const Line& line, const Line& next) {
    const std::string_view text = line.text;
    if (text.starts_with(kStatsComment)) return absl::OkStatus();
    if (text.starts_with("#") || text.starts_with("//") ||
        text.starts_with("```")) {
      if (!IsNicknamed(line, next)) return Skip(line);
    }
    const std::optional<Attribute> attribute = AsAttribute(text);
    const std::optional<std::string_view> move = AfterBullet(text);
    if ((attribute || move) && IsNicknamed(line, next))
      return StartSet(line, text);
    if (attribute) return TakeAttribute(line, *attribute);
    if (move) return TakeBullet(line, *move);
    if (const std::optional<Equipment> equipment = AsEquipment(text);
        equipment && in_set() && set().moves.empty() &&
        !IsNicknamed(line, next)) {
      return TakeEquipment(line, *equipment);
    }

    // Copying from a web page can join the first two lines.
    const size_t joined = absl::AsciiStrToLower(text).find(" ability:");
    if (joined != kNowhere && Heading(Trim(text.substr(0, joined))).known) {
      POKEROUND_RETURN_IF_ERROR(StartSet(line, Trim(text.substr(0, joined))));
      return TakeAttribute(line, *AsAttribute(text.substr(joined)));
    }
    const Heading heading(text);
    if (heading.known && (!heading.item.empty() || BeginsBody(next) ||
                          MayBeFirstMove(next) || !options_.require_moves)) {
      return StartSet(line, text);
    }
    if (in_set() && !line.after_gap && heading.item.empty())
      return TakeStrayLine(line, next);
    const bool is_prose = text.ends_with(':') || text.ends_with('.');
    // With an item, it is a set even if its species is misspelt.
    if (BeginsBody(next) && !is_prose &&
        (!next.after_gap || IsItem(heading.item))) {
      return StartSet(line, text);
    }
    in_notes_ = in_notes_ || (in_set() && !set().moves.empty());
    return Skip(line);
  }

  static bool BeginsBody(const Line& line) {
    const std::optional<std::string_view> move = AfterBullet(line.text);
    if (move) return IsMove(*move);
    return AsAttribute(line.text) ||
           (!line.after_gap && AsEquipment(line.text));
  }

  // A misspelt move must not turn its Pokémon into a note.
  bool MayBeFirstMove(const Line& line) const {
    const std::optional<std::string_view> move = AfterBullet(line.text);
    return move && CouldBeName(*move) && !line.after_gap && !in_notes_ &&
           team_.sets.size() < kMaxTeamSize;
  }

  // A nickname can make a heading look like any other kind of line.
  bool IsNicknamed(const Line& line, const Line& next) const {
    if (!absl::StrContains(line.text, '(') ||
        absl::StrContains(ToId(line.text), "asone")) {
      return false;
    }
    if (in_set() && !line.after_gap && !absl::StrContains(line.text, '@'))
      return false;
    const Heading heading(line.text);
    return heading.known && !heading.nickname.empty() && BeginsBody(next);
  }

  absl::Status StartSet(const Line& line, std::string_view text) {
    EndNote();
    in_notes_ = false;
    const Heading heading(text);
    const auto written = [&](std::string_view field) {
      return Written{std::string(field), line.place()};
    };
    team_.sets.push_back({.nickname = written(heading.nickname),
                          .species = written(heading.species),
                          .item = written(heading.item),
                          .gender = written(heading.gender),
                          .moves_imply_training = true});
    return absl::OkStatus();
  }

  // A line of no known shape in the middle of a set.
  absl::Status TakeStrayLine(const Line& line, const Line& next) {
    if (set().moves.size() < kMaxMoves && IsMove(line.text))
      return TakeBullet(line, line.text);
    if (FindName<Nature>(line.text))
      return Assign(line, set().nature, line.text);
    if (set().moves.empty()) {
      return ErrorAt(line.place(), "cannot read ", Quote(line.text),
                     "; a set's lines begin with Ability:, Level:, Tera Type:, "
                     "EVs:, IVs: or \"- \", and a note's with #");
    }
    if (AsAttribute(next.text) && !next.after_gap)
      return StartSet(line, line.text);
    in_notes_ = !BeginsBody(next) || next.after_gap;
    return Skip(line);
  }

  absl::Status TakeBullet(const Line& line, std::string_view move) {
    if (team_.sets.empty() && IsMove(move)) return Orphan(line);
    if (in_set() && line.after_gap && set().moves.size() >= kMaxMoves &&
        !IsMove(move)) {
      in_notes_ = true;
    }
    if (!in_set()) return Skip(line);
    set().moves.push_back({std::string(move), line.place()});
    return absl::OkStatus();
  }

  absl::Status TakeAttribute(const Line& line, const Attribute& attribute) {
    if (!in_set()) {
      // The skipped line above may be a misspelt species, and a Pokémon must
      // not go missing.
      const Key& key = attribute.key;
      return key.field == &SetDraft::ability || key.spread != nullptr
                 ? Orphan(line)
                 : Skip(line);
    }
    if (attribute.key.spread != nullptr)
      return TakeSpread(line, attribute.value, set().*attribute.key.spread);
    if (attribute.key.field != nullptr)
      return Assign(line, set().*attribute.key.field, attribute.value);
    if (attribute.key.id != "moves") return absl::OkStatus();
    for (std::string_view move : absl::StrSplit(
             attribute.value, absl::MaxSplits(absl::ByAnyChar(",/"), kMaxMoves),
             absl::SkipWhitespace())) {
      set().moves.push_back({std::string(Trim(move)), line.place()});
    }
    return absl::OkStatus();
  }

  absl::Status TakeEquipment(const Line& line, const Equipment& equipment) {
    absl::Status status;
    if (!equipment.ability.empty())
      status.Update(Assign(line, set().ability, equipment.ability));
    if (!equipment.item.empty())
      status.Update(Assign(line, set().item, equipment.item));
    return status;
  }

  // "252 Atk / 4 Spe", or with the nature, "252+ Atk / - SpA (Adamant)".
  absl::Status TakeSpread(const Line& line, std::string_view text,
                          PerStat<Written>& spread) {
    if (text.size() > kMaxSpreadBytes)
      return ErrorAt(line.place(), "too long for six stats");
    const std::optional<std::string_view> nature = TakeParenthesis(text);
    if (nature) POKEROUND_RETURN_IF_ERROR(Assign(line, set().nature, *nature));
    for (std::string_view entry :
         absl::StrSplit(text, absl::ByAnyChar("/,"), absl::SkipWhitespace())) {
      entry = Trim(entry);
      const size_t digits =
          std::min(entry.find_first_not_of("0123456789"), entry.size());
      std::string_view word = entry.substr(digits);
      const bool marked = nature && (absl::ConsumePrefix(&word, "+") ||
                                     absl::ConsumePrefix(&word, "-"));
      word = Trim(word);
      const std::optional<Stat> stat = StatOf(word, text);
      if ((digits == 0 && !marked) || !stat ||
          !absl::ascii_isalpha(word.front())) {
        return ErrorAt(line.place(), "cannot read ", Quote(entry),
                       "; write a number and one of HP, Atk, Def, SpA, SpD and "
                       "Spe, as in \"252 Atk / 4 Spe\"");
      }
      if (word == "Spd" && stat == Stat::kSpe) {
        team_.warnings.push_back(absl::StrCat(
            line.place(),
            ": read \"Spd\" as Speed, as Showdown does; write Spe or SpD"));
      }
      POKEROUND_RETURN_IF_ERROR(
          Assign(line, spread[*stat], entry.substr(0, digits)));
    }
    return absl::OkStatus();
  }

  absl::Status Assign(const Line& line, Written& field,
                      std::string_view value) {
    if (!field.text.empty() && ToId(field.text) != ToId(value)) {
      return ErrorAt(line.place(), Quote(value), " contradicts ",
                     Quote(field.text), " on ", field.place,
                     "; remove one, or add the missing first line of a set");
    }
    field = {std::string(value), line.place()};
    return absl::OkStatus();
  }

  absl::Status Orphan(const Line& line) const {
    if (note_end_ != nullptr) {
      const absl::Status species =
          LookupSpecies(Heading(note_end_->text).species).status();
      if (!species.ok()) return ErrorAt(note_end_->place(), species.message());
    }
    return ErrorAt(line.place(), Quote(line.text),
                   " belongs to no Pokémon; put the species on the line above");
  }

  absl::Status Skip(const Line& line) {
    if (note_end_ != nullptr && note_end_ + 1 != &line) EndNote();
    if (note_start_ == nullptr) note_start_ = &line;
    note_end_ = &line;
    return absl::OkStatus();
  }

  // One warning for each run of skipped lines.
  void EndNote() {
    if (note_start_ == nullptr) return;
    const std::string place = note_start_ == note_end_
                                  ? note_start_->place()
                                  : absl::StrCat("lines ", note_start_->number,
                                                 "-", note_end_->number);
    team_.warnings.push_back(
        absl::StrCat(place, ": skipped as a note: ", Quote(note_start_->text)));
    note_start_ = note_end_ = nullptr;
  }

  const TeamOptions& options_;
  TeamDraft team_;
  bool in_notes_ = false;  // The last set is over.
  const Line* note_start_ = nullptr;
  const Line* note_end_ = nullptr;
};

}  // namespace

absl::StatusOr<TeamDraft> ParseExport(std::span<const Line> lines,
                                      const TeamOptions& options) {
  return ExportParser(options).Run(lines);
}

}  // namespace pokeround::internal
