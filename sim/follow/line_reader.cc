#include "sim/follow/line_reader.h"

#include <optional>
#include <ranges>
#include <string_view>

#include "absl/base/no_destructor.h"
#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "mechanics/state/small_list.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::follow::internal {
namespace {

// A letter for each field. One in lower case may be missing.
//   P the subject    O another Pokémon   S a side    D details   H health
//   M a move         I an item           A ability   F a forme   E any effect
//   N a number       L stats             T types     x all the rest
struct Grammar {
  Verb verb;
  const char* fields;  // Null: the line is of no concern.
};

const Grammar* GrammarOf(std::string_view kind) {
  using enum Verb;
  using Table = absl::flat_hash_map<std::string_view, Grammar>;
  static const absl::NoDestructor<Table> kTable([] {
    Table table = {
        {"", {kPause, ""}},
        {"poke", {kPoke, "SD"}},
        {"teamsize", {kTeamSize, "SN"}},
        {"teampreview", {kTeamPreview, "n"}},
        {"start", {kStart, ""}},
        {"turn", {kTurn, "N"}},
        {"upkeep", {kUpkeep, ""}},
        {"switch", {kSwitch, "PDH"}},
        {"drag", {kDrag, "PDH"}},
        {"replace", {kReplace, "PD"}},
        {"swap", {kSwap, "P"}},
        {"faint", {kFaint, "P"}},
        {"detailschange", {kDetailsChange, "PD"}},
        {"-formechange", {kFormeChange, "PF"}},
        {"-transform", {kTransform, "PO"}},
        {"-mega", {kMega, "Px"}},
        {"-primal", {kPrimal, "Px"}},
        {"-burst", {kBurst, "Px"}},
        {"-zpower", {kZPower, "P"}},
        {"-terastallize", {kTerastallize, "PT"}},
        {"-damage", {kDamage, "PH"}},
        {"-heal", {kHeal, "PH"}},
        {"-sethp", {kSetHp, "PH"}},
        {"-status", {kStatus, "PE"}},
        {"-curestatus", {kCureStatus, "P"}},
        {"-cureteam", {kCureTeam, "P"}},
        {"move", {kMove, "PMo"}},
        {"-anim", {kAnim, "Peo"}},
        {"cant", {kCant, "Pex"}},
        {"-prepare", {kPrepare, "PMo"}},
        {"-fail", {kFail, "Pe"}},
        {"-notarget", {kFail, ""}},
        {"-block", {kBlock, "Pe"}},
        {"-miss", {kMiss, "Po"}},
        {"-immune", {kImmune, "P"}},
        {"-crit", {kCrit, "P"}},
        {"-supereffective", {kEffectiveness, "P"}},
        {"-resisted", {kEffectiveness, "P"}},
        {"-activate", {kActivate, "pEx"}},
        {"-boost", {kBoost, "PLN"}},
        {"-unboost", {kUnboost, "PLN"}},
        {"-setboost", {kSetBoost, "PLN"}},
        {"-swapboost", {kSwapBoost, "POl"}},
        {"-copyboost", {kCopyBoost, "POl"}},
        {"-invertboost", {kInvertBoost, "P"}},
        {"-clearboost", {kClearBoost, "P"}},
        {"-clearallboost", {kClearAllBoost, ""}},
        {"-clearpositiveboost", {kClearPositiveBoost, "P"}},
        {"-clearnegativeboost", {kClearNegativeBoost, "P"}},
        {"-start", {kConditionStart, "PEx"}},
        {"-singleturn", {kConditionStart, "PE"}},
        {"-singlemove", {kConditionStart, "PE"}},
        {"-end", {kConditionEnd, "PE"}},
        {"-mustrecharge", {kMustRecharge, "P"}},
        {"-weather", {kWeather, "E"}},
        {"-fieldstart", {kFieldStart, "E"}},
        {"-fieldactivate", {kFieldStart, "E"}},
        {"-fieldend", {kFieldEnd, "E"}},
        {"-sidestart", {kSideStart, "SE"}},
        {"-sideend", {kSideEnd, "SE"}},
        {"-swapsideconditions", {kSwapSideConditions, ""}},
        {"-item", {kItem, "pI"}},
        {"-enditem", {kEndItem, "PI"}},
        {"-ability", {kAbility, "PAx"}},
        {"-endability", {kEndAbility, "Px"}},
    };
    constexpr std::string_view kOfNoConcern =
        "-candynamax -center -combine -hint -hitcount -message -nothing -ohko "
        "-waiting -zbroken : B J L N askreg b badge battle bigerror c c: chat "
        "chatmsg chatmsg-raw challstr clearpoke controlshtml debug deinit done "
        "error expire fieldhtml formats hidelines html inactive inactiveoff "
        "init j join l leave message n name noinit notify pm popup "
        "queryresponse rated raw seed spectator spectatorleave t: "
        "tempnotify tempnotifyoff timestamp title uhtml uhtmlchange unlink "
        "updatechallenges updatepoke updatesearch updateuser usercount users "
        "variation warning";
    for (const std::string_view idle : absl::StrSplit(kOfNoConcern, ' '))
      table[idle] = {kPause, nullptr};
    return table;
  }());
  const auto found = kTable->find(kind);
  return found == kTable->end() ? nullptr : &found->second;
}

absl::Status Expected(std::string_view what, std::string_view text) {
  return absl::InvalidArgumentError(
      absl::StrCat("expected ", what, ", not ", Quote(text)));
}

bool LooksLikeIdent(std::string_view text) {
  return text.size() >= 3 && text[0] == 'p' && absl::ascii_isdigit(text[1]) &&
         (text[2] == ':' || (text.size() > 3 && text[3] == ':'));
}

std::optional<Effect> ReadEffect(std::string_view text, Effect& condition) {
  const bool move = absl::ConsumePrefix(&text, "move:"),
             ability = absl::ConsumePrefix(&text, "ability:"),
             item = absl::ConsumePrefix(&text, "item:");
  const Meanings& meanings = MeaningsOf(text);
  condition = meanings.condition;
  if (ability && meanings.ability != Ability::kNone) return meanings.ability;
  if (item && meanings.item != Item::kNone) return meanings.item;
  if (move && meanings.move != Move::kNone) return meanings.move;
  // The move of that name does not make its user hurt itself.
  if (condition == Volatile::kConfusion) return condition;
  if (meanings.Likeliest().none()) return std::nullopt;
  return meanings.Likeliest();
}

class LineReader {
 public:
  LineReader(Nicknames& names, PublicEvent& event)
      : names_(names), event_(event) {}

  absl::Status Read(const char* grammar, std::string_view rest);

 private:
  absl::Status ReadIdent(std::string_view text, Ident& ident);
  absl::Status ReadField(char letter, std::string_view text);
  absl::Status ReadAnyEffect(std::string_view text);
  bool ReadCounter(std::string_view text);
  void ReadTag(std::string_view name, std::string_view value);
  void ReadExtra(std::string_view text);
  bool ReadTypes(std::string_view text);
  template <typename Id>
  absl::Status SetEffect(Id id, std::string_view noun, std::string_view text) {
    if (id == Id::kNone) return Expected(noun, text);
    event_.effect = id;
    return absl::OkStatus();
  }

  Nicknames& names_;
  PublicEvent& event_;
  std::string_view nickname_;  // The subject's.
  int extras_ = 0;
};

absl::Status LineReader::ReadIdent(std::string_view text, Ident& ident) {
  constexpr size_t kLongestIdent = 400;
  const bool slotted = text.size() > 2 && text[2] != ':';
  if (!LooksLikeIdent(text) || text[1] < '1' || text[1] > '2' ||
      (slotted && text[2] != 'a' && text[2] != 'b') ||
      text.size() > kLongestIdent) {
    return Expected("a Pokémon such as \"p1a: Pikachu\"", text);
  }
  const std::string_view name =
      absl::StripAsciiWhitespace(text.substr(3 + slotted));
  ident.side = static_cast<int8_t>(text[1] - '1');
  ident.slot = static_cast<int8_t>(slotted ? text[2] - 'a' : -1);
  ident.name = names_.Number(ident.side, name);
  if (&ident == &event_.subject) nickname_ = name;
  if (ident.name != 0) return absl::OkStatus();
  return absl::InvalidArgumentError("its side has too many names");
}

bool LineReader::ReadTypes(std::string_view text) {
  size_t count = 0;
  for (const std::string_view name : absl::StrSplit(text, '/')) {
    const Type type = name == "???" ? Type::kTypeless : MeaningsOf(name).type;
    if (type == Type::kNone) return false;
    if (count < event_.types.size()) event_.types[count++] = type;
  }
  return true;
}

// Names that end in a number or a stat, such as "perish2".
bool LineReader::ReadCounter(std::string_view text) {
  struct Counter {
    std::string_view prefix;
    Effect effect;
  };
  static const Counter kCounters[] = {
      {"perish", Volatile::kPerishSong},
      {"stockpile", Volatile::kStockpile},
      {"fallen", Ability::kSupremeOverlord},
      {"protosynthesis", Volatile::kProtosynthesis},
      {"quarkdrive", Volatile::kQuarkDrive}};
  for (const auto& [prefix, effect] : kCounters) {
    if (!absl::ConsumePrefix(&text, prefix)) continue;
    event_.condition = effect;
    if (text.size() == 1 && absl::ascii_isdigit(text[0]))
      event_.value = text[0] - '0';
    if (const std::optional<Stat> stat = MeaningsOf(text).stat)
      event_.value = static_cast<int>(*stat);
    return true;
  }
  return false;
}

absl::Status LineReader::ReadAnyEffect(std::string_view text) {
  if (text == "typechange" || text == "typeadd") {
    event_.verb = text == "typeadd" ? Verb::kTypeAdd : Verb::kTypeChange;
  } else if (const auto effect = ReadEffect(text, event_.condition)) {
    event_.effect = *effect;
  } else if (text != "none" && !ReadCounter(text)) {
    return absl::NotFoundError(absl::StrCat("unknown effect ", Quote(text)));
  }
  return absl::OkStatus();
}

absl::Status LineReader::ReadField(char letter, std::string_view text) {
  switch (absl::ascii_toupper(letter)) {
    case 'P':
      return ReadIdent(text, event_.subject);
    case 'O':
      return ReadIdent(text, event_.other);
    case 'S':
      if (!text.starts_with("p1") && !text.starts_with("p2"))
        return Expected("p1 or p2", text);
      event_.subject.side = static_cast<int8_t>(text[1] - '1');
      break;
    case 'D': {
      const std::optional<Details> details = ReadDetails(text, nickname_);
      if (!details) return Expected("a species and a level up to 100", text);
      event_.details = *details;
      break;
    }
    case 'H': {
      const std::optional<Health> health = ReadHealth(text);
      if (!health) return Expected("HP such as \"57/100 par\"", text);
      event_.health = *health;
      break;
    }
    case 'M':
      if (absl::ConsumePrefix(&text, "Z-")) event_.tags.Add(Tag::kZEffect);
      if (event_.verb == Verb::kPrepare)
        event_.condition = MeaningsOf(text).condition;
      return SetEffect(MoveNamed(text), "a move", text);
    case 'I':
      return SetEffect(ItemNamed(text), "an item", text);
    case 'A':
      // Both of Calyrex's go by this name.
      if (text == "As One") text = "As One (Glastrier)";
      return SetEffect(AbilityNamed(text), "an ability", text);
    case 'F':
      return SetEffect(SpeciesNamed(text.substr(0, text.find(','))),
                       "a species", text);
    case 'E':
      return ReadAnyEffect(text);
    case 'N':
      if (!absl::SimpleAtoi(text, &event_.value) || event_.value < -9999 ||
          event_.value > 9999) {
        return Expected("a number", text);
      }
      break;
    case 'L':
      for (const std::string_view name : absl::StrSplit(text, ',')) {
        const Stat stat = MeaningsOf(name).stat.value_or(Stat::kHp);
        if (stat == Stat::kHp) return Expected("a stat with stages", name);
        event_.stats.Add(stat);
      }
      break;
    default:
      if (!ReadTypes(text)) return Expected("a type", text);
  }
  return absl::OkStatus();
}

void LineReader::ReadTag(std::string_view name, std::string_view value) {
  static constexpr std::pair<std::string_view, Tag> kTags[] = {
      {"still", Tag::kStill},       {"silent", Tag::kSilent},
      {"eat", Tag::kEat},           {"weaken", Tag::kWeaken},
      {"upkeep", Tag::kUpkeep},     {"fatigue", Tag::kFatigue},
      {"zeffect", Tag::kZEffect},   {"fromitem", Tag::kFromItem},
      {"spread", Tag::kSpread},     {"notarget", Tag::kNoTarget},
      {"premajor", Tag::kPreMajor}, {"broken", Tag::kBroken}};
  if (name == "from") {
    Effect condition;
    // Some cause, even if it is none that matters here.
    event_.from = ReadEffect(value, condition).value_or(Rule::kHouseRule);
    if (value == "stealeat") event_.tags.Add(Tag::kStealEat);
  } else if (name == "of") {
    if (LooksLikeIdent(value) && !ReadIdent(value, event_.of).ok())
      event_.of = {};
  } else if (name == "ability" || name == "ability2" || name == "move") {
    ReadExtra(value);
  }
  for (const auto& [known, tag] : kTags) {
    if (name == known) event_.tags.Add(tag);
  }
}

void LineReader::ReadExtra(std::string_view text) {
  if (event_.verb == Verb::kTypeChange || event_.verb == Verb::kTypeAdd) {
    ReadTypes(text);
  } else if (LooksLikeIdent(text)) {
    if (!ReadIdent(text, event_.other).ok()) event_.other = {};
  } else if (text == "Gmax") {
    event_.tags.Add(Tag::kGigantamax);
  } else if (text.size() == 1 && absl::ascii_isdigit(text[0])) {
    event_.value = text[0] - '0';
  } else if (extras_ < std::ssize(event_.extras)) {
    const Meanings& meanings = MeaningsOf(text);
    // Metronome is a move and an item.
    const bool names_item = event_.effect == Move::kPoltergeist ||
                            event_.effect == Ability::kSymbiosis;
    const Effect effect =
        names_item && meanings.item != Item::kNone ? Effect(meanings.item)
        : meanings.ability != Ability::kNone       ? meanings.ability
                                                   : meanings.Likeliest();
    if (!effect.none()) event_.extras[extras_++] = effect;
  }
}

absl::Status LineReader::Read(const char* grammar, std::string_view rest) {
  SmallList<std::string_view, 8> fields, tags;
  // Fields are too short to repay a call of memchr.
  for (const auto field : std::views::split(rest, '|')) {
    const std::string_view text(field.begin(), field.end());
    auto& list = text.starts_with('[') ? tags : fields;
    if (!list.full()) list.push_back(absl::StripAsciiWhitespace(text));
  }
  int next = 0;
  for (; *grammar != 0 && *grammar != 'x'; ++grammar, ++next) {
    const std::string_view text = next < fields.size() ? fields[next] : "";
    const bool optional = absl::ascii_islower(*grammar);
    if (optional && (text.empty() || text == "null")) continue;
    const absl::Status status = ReadField(*grammar, text);
    if (!optional || !absl::IsNotFound(status))
      POKEROUND_RETURN_IF_ERROR(status);
  }
  for (; *grammar == 'x' && next < fields.size(); ++next)
    ReadExtra(fields[next]);
  for (const std::string_view tag : tags) {
    const size_t end = tag.find(']');
    if (end == tag.npos) continue;
    ReadTag(tag.substr(1, end - 1),
            absl::StripLeadingAsciiWhitespace(tag.substr(end + 1)));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<bool> ReadLine(std::string_view kind, std::string_view rest,
                              Nicknames& names, PublicEvent& event) {
  const Grammar* grammar = GrammarOf(kind);
  if (grammar == nullptr)
    return absl::NotFoundError(absl::StrCat("unknown line ", Quote(kind)));
  // "||text" is a message.
  if (grammar->fields == nullptr || (kind.empty() && !rest.empty()))
    return false;
  event.verb = grammar->verb;
  POKEROUND_RETURN_IF_ERROR(
      LineReader(names, event).Read(grammar->fields, rest));
  return true;
}

}  // namespace pokeround::follow::internal
