#include <memory>
#include <string_view>

#include "sim/evaluation/evaluator.h"
#include "sim/evaluation/net.h"

namespace pokeround {
namespace {

using namespace std::string_view_literals;

// In order of name.
constexpr std::string_view kFiles[] = {
#include "sim/evaluation/weights.inc"
};

// A test reads both files, so this cannot fail.
std::shared_ptr<const internal::Net> Read(std::string_view file) {
  return std::make_shared<internal::Net>(*internal::Net::Read(file));
}

}  // namespace

std::unique_ptr<Evaluator> LearnedEvaluator(const Rules& rules) {
  static const auto& singles = *new auto(Read(kFiles[1]));
  static const auto& doubles = *new auto(Read(kFiles[0]));
  return internal::NetEvaluator(rules, singles, doubles);
}

}  // namespace pokeround
