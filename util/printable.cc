#include "util/printable.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace pokeround {

std::string Printable(std::string_view text) {
  std::string out;
  for (size_t i = 0; i < text.size(); ++i) {
    // U+0080 to U+009F are control characters too.
    const bool high = text[i] == '\xC2' && i + 1 < text.size() &&
                      (text[i + 1] & 0xE0) == 0x80;
    if (high || absl::ascii_iscntrl(text[i])) {
      i += high;
      absl::StrAppendFormat(&out, "\\u%04x", text[i] & 0xFF);
    } else {
      out += text[i];
    }
  }
  return out;
}

std::string WithoutControls(std::string_view text) {
  std::string plain(text);
  std::ranges::replace_if(plain, absl::ascii_iscntrl, ' ');
  return plain;
}

std::string XmlText(std::string_view text) {
  return absl::StrReplaceAll(WithoutControls(text),
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}});
}

std::string CsvCell(std::string_view text) {
  std::string cell = WithoutControls(text);
  const size_t first = cell.find_first_not_of(' ');
  if (first != std::string::npos && cell.find_first_of("=+-@") == first)
    cell.insert(0, "'");
  if (cell.find_first_of(",\";") == std::string::npos) return cell;
  return absl::StrCat("\"", absl::StrReplaceAll(cell, {{"\"", "\"\""}}), "\"");
}

}  // namespace pokeround
