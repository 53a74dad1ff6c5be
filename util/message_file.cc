#include "util/message_file.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/io/tokenizer.h"
#include "google/protobuf/json/json.h"
#include "google/protobuf/message.h"
#include "google/protobuf/text_format.h"
#include "util/file.h"
#include "util/json_text.h"
#include "util/printable.h"
#include "util/status_macros.h"
#include "util/text.h"

namespace pokeround {
namespace {

using google::protobuf::Message;
using google::protobuf::TextFormat;

// Far more than any of our messages has. The binary and JSON parsers stop at
// 100 of their own accord.
constexpr int kMaxNesting = 32;
// An empty message takes two bytes to write and a few hundred to hold.
constexpr size_t kMaxBinaryBytes = size_t{512} << 10;
constexpr ptrdiff_t kMaxOpeningBraces = 100'000;

absl::Status OverLimit(std::string_view what, size_t limit,
                       std::string_view unit) {
  return absl::ResourceExhaustedError(
      absl::StrCat(what, " is over the limit of ", limit, " ", unit));
}

class FirstError final : public google::protobuf::io::ErrorCollector {
 public:
  void RecordError(int line, int column, std::string_view message) override {
    if (!text_.empty()) return;
    text_ = absl::StrCat("line ", line + 1, ", column ", column + 1, ": ",
                         ShortComplaint(message));
  }
  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

absl::Status ParseBinary(std::string_view bytes, Message& message) {
  if (bytes.size() > kMaxBinaryBytes)
    return OverLimit("the binary message", kMaxBinaryBytes, "bytes");
  if (message.ParseFromString(bytes)) {
    const size_t size = message.ByteSizeLong();
    message.DiscardUnknownFields();
    if (message.ByteSizeLong() == size) return absl::OkStatus();
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "not a binary ", message.GetTypeName(),
      ": it is damaged, of another type, or from a newer version"));
}

absl::Status ParseText(const std::string& text, Message& message) {
  FirstError error;
  TextFormat::Parser parser;
  parser.RecordErrorsTo(&error);
  parser.SetRecursionLimit(kMaxNesting);
  if (parser.ParseFromString(text, &message)) return absl::OkStatus();
  return absl::InvalidArgumentError(error.text());
}

absl::Status ParseJson(const std::string& text, Message& message) {
  const absl::Status parsed = google::protobuf::json::JsonStringToMessage(
      WithUsualKeyCase(text), &message,
      {.case_insensitive_enum_parsing = true});
  if (parsed.ok()) return parsed;
  return JsonError(parsed, /*with_path=*/true);
}

absl::Status ParseInto(std::string_view bytes, std::optional<Encoding> encoding,
                       Message& message) {
  if (encoding == Encoding::kBinary) return ParseBinary(bytes, message);
  const absl::StatusOr<std::string> decoded = DecodeText(bytes);
  absl::Status parsed = decoded.status();
  if (decoded.ok()) {
    const std::string text = WithoutCommentLines(TidySpaces(*decoded));
    const auto opens = [](char c) { return c == '{' || c == '<'; };
    if (std::ranges::count_if(text, opens) > kMaxOpeningBraces)
      return OverLimit("the message", kMaxOpeningBraces, "opening braces");
    const bool json =
        encoding ? *encoding == Encoding::kJson
                 : absl::StripLeadingAsciiWhitespace(text).starts_with('{');
    parsed = json ? ParseJson(text, message) : ParseText(text, message);
  }
  // The tags of a binary message are mostly control characters.
  const bool may_be_binary =
      !encoding && std::ranges::any_of(bytes, [](char c) {
        return absl::ascii_iscntrl(c) && !absl::ascii_isspace(c);
      });
  if (!parsed.ok() && may_be_binary && ParseBinary(bytes, message).ok())
    return absl::OkStatus();
  return parsed;
}

}  // namespace

std::optional<Encoding> EncodingOfPath(std::string_view path) {
  constexpr std::pair<std::string_view, Encoding> kExtensions[] = {
      {".binpb", Encoding::kBinary}, {".pb", Encoding::kBinary},
      {".bin", Encoding::kBinary},   {".textproto", Encoding::kText},
      {".txtpb", Encoding::kText},   {".pbtxt", Encoding::kText},
      {".json", Encoding::kJson}};
  for (const auto& [extension, encoding] : kExtensions) {
    if (absl::EndsWithIgnoreCase(path, extension)) return encoding;
  }
  return std::nullopt;
}

absl::Status ParseMessage(std::string_view bytes, Message& message,
                          std::optional<Encoding> encoding) {
  if (bytes.size() > kMaxTextBytes)
    return OverLimit("the message", kMaxTextBytes, "bytes");
  const std::unique_ptr<Message> parsed(message.New());
  POKEROUND_RETURN_IF_ERROR(ParseInto(bytes, encoding, *parsed));
  message.GetReflection()->Swap(&message, parsed.get());
  return absl::OkStatus();
}

absl::StatusOr<std::string> PrintMessage(const Message& message,
                                         Encoding encoding) {
  if (encoding == Encoding::kBinary) return message.SerializeAsString();
  std::string text;
  if (encoding == Encoding::kJson) {
    POKEROUND_RETURN_IF_ERROR(google::protobuf::json::MessageToJsonString(
        message, &text,
        {.add_whitespace = true, .preserve_proto_field_names = true}));
    return text;
  }
  TextFormat::Printer printer;
  printer.SetUseShortRepeatedPrimitives(true);
  printer.SetUseUtf8StringEscaping(true);
  if (!printer.PrintToString(message, &text))
    return absl::InternalError("the message cannot be printed");
  return text;
}

absl::Status ReadMessageFile(const std::string& path, Message& message) {
  POKEROUND_ASSIGN_OR_RETURN(const std::string bytes,
                             ReadFile(path, kMaxTextBytes));
  return Located(path, ParseMessage(bytes, message, EncodingOfPath(path)));
}

absl::Status WriteMessageFile(const std::string& path, const Message& message) {
  POKEROUND_ASSIGN_OR_RETURN(
      const std::string bytes,
      PrintMessage(message, EncodingOfPath(path).value_or(Encoding::kText)));
  return WriteFile(path, bytes);
}

}  // namespace pokeround
