// Turns data/*.textproto into ids.h, names.inc and tables.inc.
//
//   generate OUTPUT_DIRECTORY FILE...
//
// Messages are written out by reflection, field for field, so a new figure
// needs no change here. One too large for its struct fails to compile.

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "google/protobuf/text_format.h"
#include "mechanics/dex/conditions.h"
#include "proto/dex.pb.h"

namespace pokeround {
namespace {

using ::google::protobuf::FieldDescriptor;
using ::google::protobuf::Message;

template <typename Entry>
using Entries = google::protobuf::RepeatedPtrField<Entry>;

template <typename... Parts>
[[noreturn]] void Fail(const Parts&... parts) {
  std::cerr << absl::StrCat("dex: ", parts..., "\n");
  std::exit(1);
}

// "King's Shield" gives "kKingsShield".
std::string EnumeratorOf(std::string_view name) {
  std::string enumerator = "k";
  bool starts_word = true;
  for (char c : absl::StrReplaceAll(name, {{"é", "e"}, {"’", ""}, {"'", ""}})) {
    if (absl::ascii_isalnum(c))
      enumerator += starts_word ? absl::ascii_toupper(c) : c;
    starts_word = !absl::ascii_isalnum(c);
  }
  return enumerator;
}

// "AquaRing" gives "Aqua Ring".
std::string SplitWords(std::string_view camel_case) {
  std::string words;
  for (char c : camel_case) {
    if (absl::ascii_isupper(c) && !words.empty()) words += ' ';
    words += c;
  }
  return words;
}

struct Symbol {
  std::string id, name, enumerator;
};

// The members of each C++ enum, in order and without kNone.
using Enums = std::map<std::string, std::vector<Symbol>, std::less<>>;

template <typename Entry>
std::vector<Symbol> SymbolsOf(const Entries<Entry>& entries) {
  std::vector<Symbol> symbols;
  for (const Entry& entry : entries) {
    if (std::ranges::count(symbols, entry.id(), &Symbol::id) != 0)
      Fail("\"", entry.id(), "\" is repeated");
    symbols.push_back({entry.id(), entry.name(), EnumeratorOf(entry.name())});
  }
  return symbols;
}

// An entry of a list in conditions.h.
struct Condition {
  std::string word;
  std::string id = absl::AsciiStrToLower(word);
};

// A condition is spelt as its move is, where it has one: "King's Shield".
std::vector<Symbol> SymbolsOf(const std::vector<Condition>& conditions,
                              const std::vector<Symbol>& moves) {
  std::vector<Symbol> symbols;
  for (const auto& [word, id] : conditions) {
    const auto move = std::ranges::find(moves, id, &Symbol::id);
    symbols.push_back(
        {id, move != moves.end() ? move->name : SplitWords(word), "k" + word});
  }
  return symbols;
}

Enums EnumsOf(const v1::Dex& dex) {
  const std::vector<Symbol> moves = SymbolsOf(dex.moves());
#define POKEROUND_CONDITION(word, ...) Condition{#word, __VA_ARGS__},
  return {
      {"Species", SymbolsOf(dex.species())},
      {"Move", moves},
      {"Ability", SymbolsOf(dex.abilities())},
      {"Item", SymbolsOf(dex.items())},
      {"Nature", SymbolsOf(dex.natures())},
      {"Status", SymbolsOf({POKEROUND_STATUSES(POKEROUND_CONDITION)}, {})},
      {"Volatile",
       SymbolsOf({POKEROUND_VOLATILES(POKEROUND_CONDITION)}, moves)},
      {"SlotCondition",
       SymbolsOf({POKEROUND_SLOT_CONDITIONS(POKEROUND_CONDITION)}, moves)},
      {"SideCondition",
       SymbolsOf({POKEROUND_SIDE_CONDITIONS(POKEROUND_CONDITION)}, moves)},
      {"FieldCondition",
       SymbolsOf({POKEROUND_FIELD_CONDITIONS(POKEROUND_CONDITION)}, moves)},
      {"Weather", SymbolsOf({POKEROUND_WEATHERS(POKEROUND_CONDITION)}, {})},
      {"Terrain", SymbolsOf({POKEROUND_TERRAINS(POKEROUND_CONDITION)}, moves)},
  };
#undef POKEROUND_CONDITION
}

std::string IdsHeader(const Enums& enums) {
  std::string text =
      "#ifndef POKEROUND_MECHANICS_DEX_IDS_H_\n"
      "#define POKEROUND_MECHANICS_DEX_IDS_H_\n\n"
      "#include <cstdint>\n\nnamespace pokeround {\n\n";
  for (const std::string name :
       {"Species", "Move", "Ability", "Item", "Nature"}) {
    absl::StrAppend(&text, "enum class ", name, " : ",
                    name == "Nature" ? "uint8_t" : "uint16_t",
                    " {\n  kNone,\n");
    for (const Symbol& symbol : enums.at(name))
      absl::StrAppend(&text, "  ", symbol.enumerator, ",\n");
    text += "  kCount,\n};\n\n";
  }
  return text +
         "}  // namespace pokeround\n\n#endif  // "
         "POKEROUND_MECHANICS_DEX_IDS_H_\n";
}

std::string NameTables(const Enums& enums) {
  std::string text;
  for (const auto& [name, symbols] : enums) {
    absl::StrAppend(&text, "constexpr Spelling k", name,
                    "Names[] = {\n  {\"\", \"\"},\n");
    for (const Symbol& symbol : symbols) {
      absl::StrAppend(&text, "  {\"", symbol.id, "\", \"", symbol.name,
                      "\"},\n");
    }
    text += "};\n";
  }
  return text;
}

// The enum whose ids a string field holds, going by the words of its name.
std::string_view EnumOfField(std::string_view field) {
  static constexpr std::pair<std::string_view, std::string_view> kEnumOfWord[] =
      {
          {"type", "Type"},
          {"types", "Type"},
          {"stat", "Stat"},
          {"raised", "Stat"},
          {"lowered", "Stat"},
          {"gender", "Gender"},
          {"abilities", "Ability"},
          {"ability", "Ability"},
          {"item", "Item"},
          {"move", "Move"},
          {"volatile", "Volatile"},
          {"status", "Status"},
          {"slot", "SlotCondition"},
          {"side", "SideCondition"},
          {"field", "FieldCondition"},
          {"weather", "Weather"},
          {"terrain", "Terrain"},
      };
  const std::vector<std::string_view> words = absl::StrSplit(field, '_');
  for (const auto& [word, name] : kEnumOfWord) {
    if (std::ranges::find(words, word) != words.end()) return name;
  }
  return "Species";
}

// Spells messages as C++ initialisers.
class Speller {
 public:
  explicit Speller(const Enums& enums) : enums_(enums) {}

  std::string Id(std::string_view enum_name, std::string_view id) const {
    if (id.empty()) return absl::StrCat(enum_name, "::kNone");
    const auto symbols = enums_.find(enum_name);
    // The enums of dex.h are spelt as their ids, and the compiler checks them.
    if (symbols == enums_.end())
      return absl::StrCat(enum_name, "::", EnumeratorOf(id));
    const auto symbol = std::ranges::find(symbols->second, id, &Symbol::id);
    if (symbol == symbols->second.end())
      Fail("no ", enum_name, " has the id \"", id, "\"");
    return absl::StrCat(enum_name, "::", symbol->enumerator);
  }

  std::string Struct(const Message& message) const {
    std::vector<const FieldDescriptor*> fields;
    message.GetReflection()->ListFields(message, &fields);
    std::vector<std::string> members;
    for (const FieldDescriptor* field : fields) {
      if (field->name() == "id" || field->name() == "name") continue;
      if (field->name() == "availability") {
        const int value = message.GetReflection()->GetEnumValue(message, field);
        if (value != v1::Dex::ABSENT) members.emplace_back(".exists = true");
        if (value == v1::Dex::STANDARD)
          members.emplace_back(".standard = true");
        if (value == v1::Dex::UNOBTAINABLE)
          members.emplace_back(".unobtainable = true");
      } else {
        members.push_back(
            absl::StrCat(".", field->name(), " = ", Field(message, field)));
      }
    }
    return absl::StrCat("{", absl::StrJoin(members, ", "), "}");
  }

 private:
  std::string Field(const Message& message,
                    const FieldDescriptor* field) const {
    if (!field->is_repeated()) return Value(message, field, -1);
    std::vector<std::string> values(
        message.GetReflection()->FieldSize(message, field));
    for (int i = 0; i < std::ssize(values); ++i)
      values[i] = Value(message, field, i);
    if (field->name() == "flags") return absl::StrJoin(values, " | ");
    return absl::StrCat("{{", absl::StrJoin(values, ", "), "}}");
  }

  // `index` is -1 for a field that is not repeated.
  std::string Value(const Message& message, const FieldDescriptor* field,
                    int index) const {
    const google::protobuf::Reflection& reflection = *message.GetReflection();
    if (field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE) {
      return Struct(index < 0
                        ? reflection.GetMessage(message, field)
                        : reflection.GetRepeatedMessage(message, field, index));
    }
    if (field->cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
      return Id(EnumOfField(field->name()),
                index < 0
                    ? reflection.GetString(message, field)
                    : reflection.GetRepeatedString(message, field, index));
    }
    std::string text;
    google::protobuf::TextFormat::PrintFieldValueToString(message, field, index,
                                                          &text);
    if (field->enum_type() == nullptr) return text;
    const std::string_view name = field->enum_type()->name();
    const std::string enumerator = EnumeratorOf(absl::AsciiStrToLower(text));
    if (name == "Flag") return enumerator;
    return absl::StrCat(name == "Target" ? "MoveTarget" : name,
                        "::", enumerator);
  }

  const Enums& enums_;
};

// Applies each change to the entry of `whole` that has its id, and leaves the
// entry's new state in place of the change.
template <typename Entry>
void Resolve(Entries<Entry>& changes, Entries<Entry>& whole) {
  const google::protobuf::Reflection& reflection = *Entry::GetReflection();
  for (Entry& change : changes) {
    const auto entry =
        std::find_if(whole.begin(), whole.end(),
                     [&](const Entry& e) { return e.id() == change.id(); });
    if (entry == whole.end())
      Fail("\"", change.id(), "\" is not in the base game");
    std::vector<const FieldDescriptor*> fields;
    reflection.ListFields(change, &fields);
    for (const std::string& name : change.unset()) {
      fields.push_back(Entry::descriptor()->FindFieldByName(name));
      if (fields.back() == nullptr)
        Fail("\"", change.id(), "\" unsets the unknown field \"", name, "\"");
    }
    for (const FieldDescriptor* field : fields)
      reflection.ClearField(&*entry, field);
    entry->MergeFrom(change);
    entry->clear_unset();
    change = *entry;
  }
}

// Each game's file, by the game's id.
using Games = std::map<std::string, v1::Dex>;

// Writes what `game` changes in `whole`, then the games that are based on it.
class TableWriter {
 public:
  TableWriter(const Games& games, const Enums& enums)
      : games_(games), speller_(enums) {}

  void Write(v1::Dex game, v1::Dex whole) {
    Resolve(*game.mutable_species(), *whole.mutable_species());
    Resolve(*game.mutable_moves(), *whole.mutable_moves());
    Resolve(*game.mutable_abilities(), *whole.mutable_abilities());
    Resolve(*game.mutable_items(), *whole.mutable_items());
    Resolve(*game.mutable_natures(), *whole.mutable_natures());
    Resolve(*game.mutable_types(), *whole.mutable_types());
    for (v1::Dex::Species& species : *game.mutable_species()) {
      if (species.base_species().empty())
        species.set_base_species(species.id());
    }

    const std::string prefix = EnumeratorOf(game.game());
    const bool is_regulation = game.game().starts_with("championsreg");
    const std::vector<std::string> members = {
        absl::StrCat("Game::", is_regulation ? "kChampions" : prefix),
        absl::StrCat(game.generation()),
        WriteRows(prefix, "Species", game.species()),
        WriteRows(prefix, "Move", game.moves()),
        WriteRows(prefix, "Ability", game.abilities()),
        WriteRows(prefix, "Item", game.items()),
        WriteRows(prefix, "Nature", game.natures()),
        WriteRows(prefix, "Type", game.types()),
    };
    absl::StrAppend(&text_, "constexpr Changes ", prefix, "Changes = {",
                    absl::StrJoin(members, ", "), "};\n");
    if (!game.base().empty() && !is_regulation) {
      absl::StrAppend(&text_, "static_assert(BaseOf(Game::", prefix,
                      ") == Game::", EnumeratorOf(game.base()), ");\n");
    }
    for (const auto& [id, other] : games_) {
      if (other.base() == game.game()) Write(other, whole);
    }
  }

  const std::string& text() const { return text_; }

 private:
  // Returns the name of the array that it wrote.
  template <typename Entry>
  std::string WriteRows(std::string_view prefix, std::string_view kind,
                        const Entries<Entry>& entries) {
    if (entries.empty()) return "{}";
    std::string array = absl::StrCat(prefix, kind, "Rows");
    absl::StrAppend(&text_, "constexpr Row<", kind, ", ", kind, "Data> ", array,
                    "[] = {\n");
    for (const Entry& entry : entries) {
      absl::StrAppend(&text_, "  {", speller_.Id(kind, entry.id()), ", ",
                      Data(entry), "},\n");
    }
    text_ += "};\n";
    return array;
  }

  std::string Data(const Message& entry) const {
    return speller_.Struct(entry);
  }

  std::string Data(const v1::Dex::Type& type) const {
    const auto list = [&](const Entries<std::string>& ids) {
      const auto append = [&](std::string* out, std::string_view id) {
        *out += speller_.Id("Type", id);
      };
      return absl::StrCat("{", absl::StrJoin(ids, ", ", append), "}");
    };
    return absl::StrCat("{", list(type.weak_to()), ", ", list(type.resists()),
                        ", ", list(type.immune_to()), "}");
  }

  const Games& games_;
  Speller speller_;
  std::string text_;
};

Games ReadGames(std::span<char*> paths) {
  Games games;
  for (const char* path : paths) {
    std::ifstream file(path);
    const std::string text(std::istreambuf_iterator<char>(file), {});
    v1::Dex dex;
    if (!file || !google::protobuf::TextFormat::ParseFromString(text, &dex))
      Fail("cannot read ", path);
    if (!games.emplace(dex.game(), dex).second)
      Fail(path, " repeats the game \"", dex.game(), "\"");
  }
  return games;
}

void WriteFile(const std::string& path, std::string_view text) {
  std::ofstream file(path);
  file << "// Generated from mechanics/dex/data. Do not edit.\n\n" << text;
  if (!file.flush()) Fail("cannot write ", path);
}

void Generate(const std::string& directory, std::span<char*> paths) {
  const Games games = ReadGames(paths);
  const auto root = std::ranges::find_if(
      games, [](const auto& game) { return game.second.base().empty(); });
  if (root == games.end())
    Fail("every game has a base; one must be given whole");
  const Enums enums = EnumsOf(root->second);
  TableWriter tables(games, enums);
  tables.Write(root->second, root->second);
  WriteFile(directory + "/ids.h", IdsHeader(enums));
  WriteFile(directory + "/names.inc", NameTables(enums));
  WriteFile(directory + "/tables.inc", tables.text());
}

}  // namespace
}  // namespace pokeround

int main(int argc, char** argv) {
  if (argc < 3) pokeround::Fail("usage: generate OUTPUT_DIRECTORY FILE...");
  pokeround::Generate(argv[1], {argv + 2, argv + argc});
}
