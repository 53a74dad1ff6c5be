// `pokeround formula`. Each flag fills the FormulaQuery field of its name.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "cli/command.h"
#include "cli/json.h"
#include "mechanics/formulas/query.h"
#include "proto/formulas.pb.h"
#include "util/message_file.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround::cli {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

constexpr Flag kFlags[] = {
    {"explain", "", "List every step"},
    {"hp", "N", "Also count the hits that bring this HP to 0, with their odds"},
    {"query", "FILE", "Read a FormulaQuery as text, JSON or binary"},
    {"level", "N", "simple, base-term, gen3: the attacker's level"},
    {"attack", "N", "simple, base-term, gen3: the attacking stat"},
    {"power", "N", "simple, base-term, gen3: the move's power"},
    {"defense", "N", "simple, base-term, gen3: the defending stat"},
    {"same-type", "", "simple, gen3: the move shares a type with its user"},
    {"effectiveness", "X", "simple, gen3: 0, 0.25, 0.5, 1 (default), 2 or 4"},
    {"roll", "N", "simple, gen3: one roll from 85 to 100 (default: all)"},
    {"modifier", "X", "gen3: other factors, such as 2 for a critical hit"},
    {"damage", "X", "minecraft, warframe: the damage before the formula"},
    {"source", "NAME", "minecraft: melee (default), explosion, fall and so on"},
    {"armour", "X", "minecraft: armour points; full diamond has 20"},
    {"toughness", "X", "minecraft: 8 for full diamond, 12 for netherite"},
    {"protection", "N", "minecraft: its levels, summed over all pieces"},
    {"blast-protection", "N", "minecraft: likewise"},
    {"fire-protection", "N", "minecraft: likewise"},
    {"projectile-protection", "N", "minecraft: likewise"},
    {"feather-falling", "N", "minecraft: its level"},
    {"resistance", "N", "minecraft: the level of the effect"},
    {"base-chance", "X", "warframe: the critical chance, as 0.25 or 25%"},
    {"chance-bonuses", "X", "warframe: one mod's bonus; may repeat", true},
    {"flat-chance", "X", "warframe: chance added after the bonuses"},
    {"base-multiplier", "X", "warframe: the critical multiplier"},
    {"multiplier-bonuses", "X", "warframe: one mod's bonus; may repeat", true},
    {"pellets", "N", "warframe: pellets in a shot (default 1)"},
    {"orange-tier", "", "warframe: show tier 2 in orange"},
    {"samples", "N", "warframe: also draw this many shots at random"},
    {"seed", "N", "warframe: the seed of those draws"},
};

std::string ToField(std::string_view word) {
  return absl::StrReplaceAll(word, {{"-", "_"}, {" ", "_"}});
}

std::string ToWord(std::string_view field) {
  return absl::StrReplaceAll(absl::AsciiStrToLower(field), {{"_", "-"}});
}

absl::Status SetField(const FieldDescriptor& field, std::string_view text,
                      Message& message) {
  const auto& fields = *message.GetReflection();
  const auto must_be = [&](std::string_view what) {
    return absl::InvalidArgumentError(absl::StrCat(
        "--", ToWord(field.name()), ": must be ", what, ", not ", Quote(text)));
  };
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_BOOL:
      fields.SetBool(&message, &field, true);
      break;
    case FieldDescriptor::CPPTYPE_INT32: {
      int32_t value = 0;
      if (!absl::SimpleAtoi(text, &value))
        return must_be("a whole number of at most 9 digits");
      fields.SetInt32(&message, &field, value);
      break;
    }
    case FieldDescriptor::CPPTYPE_UINT64: {
      uint64_t value = 0;
      if (!absl::SimpleAtoi(text, &value))
        return must_be("a whole number from 0");
      fields.SetUInt64(&message, &field, value);
      break;
    }
    case FieldDescriptor::CPPTYPE_DOUBLE: {
      double value = 0;
      if (!absl::SimpleAtod(absl::StripSuffix(text, "%"), &value))
        return must_be("a number such as 1.5");
      if (text.ends_with('%')) value /= 100;
      if (field.is_repeated()) {
        fields.AddDouble(&message, &field, value);
      } else {
        fields.SetDouble(&message, &field, value);
      }
      break;
    }
    case FieldDescriptor::CPPTYPE_ENUM: {
      const auto& type = *field.enum_type();
      const auto* value =
          type.FindValueByName(absl::AsciiStrToUpper(ToField(text)));
      if (value == nullptr) {
        std::vector<std::string> names;
        for (int i = 0; i < type.value_count(); ++i)
          names.push_back(ToWord(type.value(i)->name()));
        return must_be("one of " + absl::StrJoin(names, ", "));
      }
      fields.SetEnum(&message, &field, value);
      break;
    }
    default:
      return absl::InvalidArgumentError(
          absl::StrCat(field.name(), " can only be given with --query"));
  }
  return absl::OkStatus();
}

// The part of `query` that the operand or the file selects.
absl::StatusOr<const FieldDescriptor*> SelectFormula(const Args& args,
                                                     v1::FormulaQuery& query) {
  const auto* formulas = query.GetDescriptor()->FindOneofByName("formula");
  if (args.operands().size() != (args.Has("query") ? 0 : 1))
    return args.Misuse("either one formula's name or --query is needed");
  if (args.Has("query")) {
    POKEROUND_RETURN_IF_ERROR(
        ReadMessageFile(InputPath(args.Text("query")), query));
    if (const auto* chosen =
            query.GetReflection()->GetOneofFieldDescriptor(query, formulas)) {
      return chosen;
    }
    return absl::InvalidArgumentError(
        absl::StrCat(args.Text("query"), ": the query names no formula"));
  }
  for (int i = 0; i < formulas->field_count(); ++i) {
    if (formulas->field(i)->name() == ToField(args.operands()[0]))
      return formulas->field(i);
  }
  return args.Misuse("unknown formula " + Quote(args.operands()[0]));
}

absl::Status Run(const Args& args) {
  v1::FormulaQuery query;
  POKEROUND_ASSIGN_OR_RETURN(const FieldDescriptor* formula,
                             SelectFormula(args, query));
  Message& inputs = *query.GetReflection()->MutableMessage(&query, formula);
  for (const Flag& flag : kFlags) {
    if (flag.name == "query" || !args.Has(flag.name)) continue;
    const std::string name = ToField(flag.name);
    Message& holder = query.GetDescriptor()->FindFieldByName(name) != nullptr
                          ? query
                          : inputs;
    const FieldDescriptor* field =
        holder.GetDescriptor()->FindFieldByName(name);
    if (field == nullptr) {
      return args.Misuse(absl::StrCat("the formula ", ToWord(formula->name()),
                                      " has no --", flag.name));
    }
    for (const std::string& text : args.All(flag.name))
      POKEROUND_RETURN_IF_ERROR(SetField(*field, text, holder));
  }
  POKEROUND_ASSIGN_OR_RETURN(const v1::FormulaResult result,
                             formulas::Evaluate(query));
  if (args.json()) return PrintJson(result);
  Print(formulas::Describe(result));
  return absl::OkStatus();
}

}  // namespace

extern const Command kFormulaCommand = {
    .name = "formula",
    .summary = "Work out one of the small damage formulas",
    .usage =
        "simple|base-term|gen3|minecraft|warframe [FLAG...]\n"
        "--query FILE [FLAG...]",
    .details = R"(Examples:
  pokeround formula gen3 --level 100 --attack 219 --power 60 --defense 289 --explain
  pokeround formula minecraft --damage 40 --armour 20 --toughness 8 --hp 20
  pokeround formula warframe --base-chance 50% --chance-bonuses 150% --base-multiplier 3
)",
    .flags = kFlags,
    .run = Run,
};

}  // namespace pokeround::cli
