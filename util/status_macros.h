// Early returns for absl::Status and absl::StatusOr.

#ifndef POKEROUND_UTIL_STATUS_MACROS_H_
#define POKEROUND_UTIL_STATUS_MACROS_H_

#include <utility>

#include "absl/status/status.h"

#define POKEROUND_RETURN_IF_ERROR(expression)                                 \
  do {                                                                        \
    if (absl::Status pokeround_status = (expression); !pokeround_status.ok()) \
      return pokeround_status;                                                \
  } while (false)

// Expands to several statements, so that `target` can be a declaration.
#define POKEROUND_ASSIGN_OR_RETURN(target, expression)                 \
  POKEROUND_INTERNAL_ASSIGN(POKEROUND_INTERNAL_NAME(__LINE__), target, \
                            expression)

#define POKEROUND_INTERNAL_ASSIGN(result, target, expression) \
  auto result = (expression);                                 \
  if (!result.ok()) return std::move(result).status();        \
  target = *std::move(result)
#define POKEROUND_INTERNAL_NAME(line) POKEROUND_INTERNAL_PASTE(line)
#define POKEROUND_INTERNAL_PASTE(line) pokeround_result_##line

#endif  // POKEROUND_UTIL_STATUS_MACROS_H_
