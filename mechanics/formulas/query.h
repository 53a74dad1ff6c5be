// All the small formulas behind one message.

#ifndef POKEROUND_MECHANICS_FORMULAS_QUERY_H_
#define POKEROUND_MECHANICS_FORMULAS_QUERY_H_

#include <string>

#include "absl/status/statusor.h"
#include "proto/formulas.pb.h"

namespace pokeround::formulas {

// Bad input is an InvalidArgument error that starts with the field's path.
absl::StatusOr<v1::FormulaResult> Evaluate(const v1::FormulaQuery& query);

// The result as lines for a person to read, after its explanation if any.
std::string Describe(const v1::FormulaResult& result);

}  // namespace pokeround::formulas

#endif  // POKEROUND_MECHANICS_FORMULAS_QUERY_H_
