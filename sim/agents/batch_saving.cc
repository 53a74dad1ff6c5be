// Batch::Save and Batch::Load.

#include <cstring>
#include <span>
#include <type_traits>

#include "sim/agents/batch.h"
#include "sim/agents/game.h"

namespace pokeround {

// Visits spans of plain bytes.
template <typename Self, typename Visit>
void Batch::ForEachPart(Self& batch, Visit visit) {
  const auto each = [&](auto&... parts) { (visit(std::span(&parts, 1)), ...); };
  const auto all = [&](auto&... lists) { (visit(std::span(lists)), ...); };
  for (auto& game : batch.games_)
    each(game.state, game.dice, game.legal, game.picks, game.last_turn,
         game.knowledge);
  all(batch.menus_, batch.observations_, batch.masks_, batch.rewards_,
      batch.dones_, batch.teams_, batch.truncations_, batch.final_observations_,
      batch.taken_);
  for (auto& history : batch.histories_) {
    auto steps = static_cast<uint16_t>(history.steps.size());
    each(history.teams, history.dice, steps);
    if constexpr (!std::is_const_v<Self>) history.steps.resize(steps);
    all(history.steps);
  }
}

std::string Batch::Save() const {
  std::string saved;
  ForEachPart(*this, [&](auto part) {
    static_assert(
        std::is_trivially_copyable_v<typename decltype(part)::value_type>);
    saved.append(reinterpret_cast<const char*>(part.data()), part.size_bytes());
  });
  return saved;
}

absl::Status Batch::Load(std::string_view saved) {
  bool fits = true;
  ForEachPart(*this, [&](auto part) {
    fits = fits && part.size_bytes() <= saved.size();
    if (!fits || part.empty()) return;
    std::memcpy(static_cast<void*>(part.data()), saved.data(),
                part.size_bytes());
    saved.remove_prefix(part.size_bytes());
  });
  for (Game& game : games_) game.running.reset();
  return fits && saved.empty() ? absl::OkStatus()
                               : absl::InvalidArgumentError(
                                     "it was saved by another kind of batch");
}

}  // namespace pokeround
