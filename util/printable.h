// Users' text, such as a file's name, on its way to a terminal or a table.

#ifndef POKEROUND_UTIL_PRINTABLE_H_
#define POKEROUND_UTIL_PRINTABLE_H_

#include <string>
#include <string_view>

#include "util/error.h"  // IWYU pragma: export

namespace pokeround {

// With an escape such as \u001b for each control character.
std::string Printable(std::string_view text);

// With a space for each control character.
std::string WithoutControls(std::string_view text);

// As the text of an XML element.
std::string XmlText(std::string_view text);

// One cell of a CSV row, which no spreadsheet runs as a formula.
std::string CsvCell(std::string_view text);

}  // namespace pokeround

#endif  // POKEROUND_UTIL_PRINTABLE_H_
