// A format's name on the first line, and a calculation in words on the others.
// An answer has to have rolls in order, and odds that only grow.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_split.h"
#include "proto/question.pb.h"
#include "sim/calc/questions/questions.h"
#include "tests/fuzz/fuzz.h"

namespace pokeround::fuzz {
namespace {

void Check(const v1::DamageResult& result) {
  constexpr double kRounding = 1e-9;
  double before = 0;
  for (const double odds : result.knock_out()) {
    Require(odds > before - kRounding && odds < 1 + kRounding,
            result.verdict());
    before = odds;
  }
  for (const auto& attack : result.attacks()) {
    Require(
        0 <= attack.min_damage() && attack.min_damage() <= attack.max_damage(),
        attack.summary());
    for (const auto& hit : attack.hits())
      Require(std::ranges::is_sorted(hit.rolls()), attack.summary());
  }
}

void FuzzSentence(std::string_view bytes) {
  const std::vector<std::string_view> lines =
      absl::StrSplit(bytes, absl::MaxSplits('\n', 4));
  v1::DamageQuestion question;
  question.set_format(lines[0]);
  for (size_t i = 1; i < lines.size(); ++i) question.add_words(lines[i]);
  question.set_turns(2);
  question.set_seconds(0.01);
  question.set_explain(bytes.size() % 4 == 0);
  question.set_entry(bytes.size() % 3 == 0);
  const absl::StatusOr<v1::DamageAnswer> answer = calc::Ask(question);
  if (!Accepted(answer.status())) return;
  for (const v1::DamageResult& result : answer->results()) Check(result);
}

}  // namespace
}  // namespace pokeround::fuzz

FUZZ(pokeround::fuzz::FuzzSentence)
