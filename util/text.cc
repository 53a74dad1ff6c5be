#include "util/text.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "util/file.h"
#include "util/printable.h"
#include "util/status_macros.h"

namespace pokeround {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

// Bytes 0x80 to 0x9F; all others are their own code points.
constexpr std::u16string_view kWindows1252 =
    u"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";
static_assert(kWindows1252.size() == 32);

bool IsSurrogate(char32_t c) { return c >= 0xD800 && c <= 0xDFFF; }

void AppendUtf8(char32_t c, std::string& out) {
  constexpr uint8_t kLead[] = {0, 0xC0, 0xE0, 0xF0};
  int tail = (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
  out += static_cast<char>(kLead[tail] | c >> 6 * tail);
  while (tail-- > 0) out += static_cast<char>(0x80 | (c >> 6 * tail & 0x3F));
}

// Takes one character off a non-empty `text`. A byte that starts no valid UTF-8
// is read as Windows-1252, so that a file edited in both still reads.
char32_t TakeCharacter(std::string_view& text) {
  constexpr char32_t kSmallest[] = {0, 0x80, 0x800, 0x10000};
  const uint8_t lead = text.front();
  text.remove_prefix(1);
  const size_t tail = (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
  if (tail > 0 && lead < 0xF8 && tail <= text.size()) {
    char32_t c = lead & (0x3F >> tail);
    size_t i = 0;
    for (; i < tail && (text[i] & 0xC0) == 0x80; ++i)
      c = c << 6 | (text[i] & 0x3F);
    if (i == tail && c >= kSmallest[tail] && c <= 0x10FFFF && !IsSurrogate(c)) {
      text.remove_prefix(tail);
      return c;
    }
  }
  return lead >= 0x80 && lead < 0xA0 ? kWindows1252[lead - 0x80] : lead;
}

// Moves the printable ASCII at the start of `text`, which is most of any text,
// to `out`. False if that was all.
bool TakePlain(std::string_view& text, std::string& out) {
  const size_t size =
      std::ranges::find_if_not(text, absl::ascii_isprint) - text.begin();
  out.append(text.data(), size);
  text.remove_prefix(size);
  return !text.empty();
}

// Which byte of each pair is the high one, if this is UTF-16. Without a mark,
// the zero halves of ASCII characters give it away.
std::optional<size_t> Utf16HighByte(std::string_view bytes) {
  if (bytes.starts_with("\xFE\xFF")) return 0;
  if (bytes.starts_with("\xFF\xFE")) return 1;
  if (!absl::StrContains(bytes, '\0')) return std::nullopt;
  size_t zeros[2] = {};
  for (size_t i = 0; i < bytes.size(); ++i) zeros[i % 2] += bytes[i] == 0;
  const size_t high = zeros[1] > zeros[0];
  if (zeros[high] > bytes.size() / 4) return high;
  return std::nullopt;
}

std::string FromUtf16(std::string_view bytes, size_t high) {
  const auto unit = [&](size_t i) -> char32_t {
    return static_cast<uint8_t>(bytes[i + high]) << 8 |
           static_cast<uint8_t>(bytes[i + 1 - high]);
  };
  std::string out;
  for (size_t i = 0; i < bytes.size(); i += 2) {
    char32_t c = unit(i);
    if ((c & 0xFC00) == 0xD800 && i + 2 < bytes.size() &&
        (unit(i + 2) & 0xFC00) == 0xDC00) {
      i += 2;
      c = 0x10000 + ((c & 0x3FF) << 10 | (unit(i) & 0x3FF));
    }
    AppendUtf8(IsSurrogate(c) ? kReplacement : c, out);
  }
  return out;
}

bool IsSpace(char32_t c) {
  return c == '\t' || c == '\v' || c == '\f' || c == 0xA0 ||
         (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F ||
         c == 0x3000;
}

bool IsInvisible(char32_t c) {
  return c == 0xAD || (c >= 0x200B && c <= 0x200F) ||
         (c >= 0x202A && c <= 0x202E) || (c >= 0x2060 && c <= 0x2069) ||
         c == 0xFEFF;
}

bool IsControl(char32_t c) { return c < 0x20 || (c >= 0x7F && c < 0xA0); }

bool BreaksLine(char32_t c) { return c == 0x2028 || c == 0x2029; }

// Takes a terminal's colour code, such as "ESC[1;32m", off the start of `text`.
bool TakeColourCode(std::string_view& text) {
  if (!text.starts_with("\x1B[")) return false;
  const size_t end = text.find_first_not_of("0123456789;", 2);
  if (end == std::string_view::npos || text[end] != 'm') return false;
  text.remove_prefix(end + 1);
  return true;
}

// Whether `c` is a joiner, or its opposite, between characters beyond ASCII.
bool Joins(std::string_view before, char32_t c, std::string_view after) {
  return (c == 0x200C || c == 0x200D) && !before.empty() && !after.empty() &&
         (before.back() & after.front() & 0x80) != 0;
}

}  // namespace

absl::StatusOr<std::string> DecodeText(std::string_view bytes,
                                       size_t max_bytes) {
  if (bytes.size() > max_bytes) {
    return absl::ResourceExhaustedError(
        absl::StrCat("the text is over the limit of ", max_bytes, " bytes"));
  }
  std::string decoded;
  if (const std::optional<size_t> high = Utf16HighByte(bytes)) {
    if (bytes.size() % 2 != 0) {
      return absl::InvalidArgumentError(
          "this UTF-16 text stops in mid-character; save it again as UTF-8");
    }
    decoded = FromUtf16(bytes, *high);
  } else {
    while (TakePlain(bytes, decoded)) AppendUtf8(TakeCharacter(bytes), decoded);
  }
  std::string_view body = absl::StripPrefix(decoded, "\uFEFF");
  body = absl::StripSuffix(body, "\x1A");  // The end-of-file mark of DOS.
  std::string text = absl::StrReplaceAll(body, {{"\r\r\n", "\n"},
                                                {"\r\n", "\n"},
                                                {"\r", "\n"},
                                                {"\u2028", "\n"},
                                                {"\u2029", "\n"}});
  if (const size_t zero = text.find('\0'); zero != std::string::npos) {
    return absl::InvalidArgumentError(absl::StrCat(
        "line ", 1 + std::ranges::count(text.substr(0, zero), '\n'),
        ": a zero byte, so this is not plain text; save it as UTF-8"));
  }
  return text;
}

absl::StatusOr<std::string> ReadTextFile(const std::string& path,
                                         size_t max_bytes) {
  POKEROUND_ASSIGN_OR_RETURN(const std::string bytes,
                             ReadFile(path, max_bytes));
  absl::StatusOr<std::string> text = DecodeText(bytes, max_bytes);
  if (text.ok()) return text;
  return Located(path, text.status());
}

std::string TidySpaces(std::string_view text) {
  std::string out;
  while (TakePlain(text, out)) {
    if (TakeColourCode(text)) continue;
    const char32_t c = TakeCharacter(text);
    if (!IsInvisible(c) || Joins(out, c, text))
      AppendUtf8(IsSpace(c) ? ' ' : c, out);
  }
  return out;
}

std::string AsName(std::string_view bytes) {
  std::string name;
  while (TakePlain(bytes, name)) {
    if (TakeColourCode(bytes)) continue;
    const char32_t c = TakeCharacter(bytes);
    // XML forbids the last two.
    const bool harmful =
        IsControl(c) || BreaksLine(c) || c == 0xFFFE || c == 0xFFFF;
    AppendUtf8(harmful ? ' ' : c, name);
  }
  return std::string(absl::StripAsciiWhitespace(TidySpaces(name)));
}

std::string Quote(std::string_view text) {
  constexpr int kMaxCharacters = 60;
  std::string out = "\"";
  for (int count = 0; !text.empty() && count < kMaxCharacters; ++count) {
    const char32_t c = TakeCharacter(text);
    if (IsControl(c) || BreaksLine(c) || IsInvisible(c)) {
      absl::StrAppendFormat(&out, "\\u%04x", static_cast<uint32_t>(c));
    } else {
      AppendUtf8(c, out);
    }
  }
  return absl::StrCat(out, text.empty() ? "\"" : "...\"");
}

}  // namespace pokeround
