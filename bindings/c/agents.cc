// The functions of pokeround.h for views, search and the stream.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "bindings/c/boundary.h"
#include "nlohmann/json.hpp"
#include "sim/agents/search.h"
#include "sim/play/board.h"
#include "sim/showdown/stream.h"
#include "util/status_macros.h"

using namespace pokeround;
using c::CheckRange;
using c::Guard;

static_assert(POKEROUND_ACTIONS == kActions);

struct pokeround_stream {
  showdown::Stream stream;
};

pokeround_code pokeround_battle_show_sheets(pokeround_battle* battle,
                                            pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(battle)}, error, [&] {
    if (battle->battle.state().turn > 1)
      return absl::FailedPreconditionError(
          "team sheets are shown at the start");
    battle->battle = Battle(battle->battle.scenario(), Sheets::kOpen);
    return absl::OkStatus();
  });
}

pokeround_code pokeround_battle_view(const pokeround_battle* battle, int side,
                                     pokeround_view** view,
                                     pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(battle), POKEROUND_NEEDED(view)}, error, [&] {
    POKEROUND_RETURN_IF_ERROR(CheckRange("side", side, 0, 1));
    *view = new pokeround_view{battle->battle.ViewFor(side)};
    return absl::OkStatus();
  });
}

void pokeround_view_free(pokeround_view* view) { delete view; }

int pokeround_observation_size() {
  return sizeof(Observation) / sizeof(int16_t);
}

pokeround_code pokeround_view_observation(const pokeround_view* view,
                                          int16_t* cells, int size,
                                          pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(view), POKEROUND_NEEDED(cells)}, error, [&] {
    POKEROUND_RETURN_IF_ERROR(
        CheckRange("size", size, pokeround_observation_size(), INT32_MAX));
    std::memcpy(cells, &view->seen.observation, sizeof(Observation));
    return absl::OkStatus();
  });
}

pokeround_code pokeround_view_mask(const pokeround_view* view, int slot,
                                   uint8_t mask[POKEROUND_ACTIONS],
                                   pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(view), POKEROUND_NEEDED(mask)}, error, [&] {
    const std::vector<std::vector<int>> actions = view->seen.Actions();
    POKEROUND_RETURN_IF_ERROR(
        CheckRange("slot", slot, 0, static_cast<int>(actions.size()) - 1));
    std::fill_n(mask, kActions, 0);
    for (const int action : actions[slot]) mask[action] = 1;
    return absl::OkStatus();
  });
}

pokeround_code pokeround_view_choice(const pokeround_view* view,
                                     const int* actions, int count,
                                     pokeround_bytes* text,
                                     pokeround_error* error) {
  return Guard(
      {POKEROUND_NEEDED(view), POKEROUND_NEEDED(actions),
       POKEROUND_NEEDED(text)},
      error, [&]() -> absl::Status {
        POKEROUND_RETURN_IF_ERROR(CheckRange("count", count, 1, kMaxTeamSize));
        POKEROUND_ASSIGN_OR_RETURN(
            const std::string choice,
            view->seen.ChoiceFor({actions, static_cast<size_t>(count)}));
        *text = c::BytesOut(choice);
        return absl::OkStatus();
      });
}

pokeround_code pokeround_view_board(const pokeround_view* view,
                                    pokeround_encoding encoding,
                                    pokeround_bytes* board,
                                    pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(view), POKEROUND_NEEDED(board)}, error, [&] {
    POKEROUND_RETURN_IF_ERROR(
        CheckRange("encoding", encoding, POKEROUND_TEXT, POKEROUND_JSON));
    c::RequireRoom(0);
    const internal::Board known = internal::BoardOf(view->seen);
    *board = c::BytesOut(encoding == POKEROUND_TEXT
                             ? BoardText(known)
                             : internal::JsonText(BoardJson(known)));
    return absl::OkStatus();
  });
}

pokeround_code pokeround_view_sample(const pokeround_view* view,
                                     const pokeround_priors* priors,
                                     uint64_t seed, pokeround_battle** world,
                                     pokeround_error* error) {
  return Guard(
      {POKEROUND_NEEDED(view), POKEROUND_NEEDED(priors),
       POKEROUND_NEEDED(world)},
      error, [&]() -> absl::Status {
        POKEROUND_ASSIGN_OR_RETURN(
            const Battle sampled,
            SampleBattle(view->seen, priors->shared->candidates(), seed));
        *world = new pokeround_battle{sampled, Dice(seed)};
        return absl::OkStatus();
      });
}

pokeround_code pokeround_battle_advise(const pokeround_battle* battle, int side,
                                       const pokeround_search* search,
                                       pokeround_advice* ranking, int capacity,
                                       int* count, pokeround_error* error) {
  return Guard(
      {POKEROUND_NEEDED(battle), POKEROUND_NEEDED(search),
       POKEROUND_NEEDED(ranking), POKEROUND_NEEDED(count)},
      error, [&]() -> absl::Status {
        POKEROUND_RETURN_IF_ERROR(CheckRange("side", side, 0, 1));
        POKEROUND_RETURN_IF_ERROR(
            CheckRange("capacity", capacity, 1, INT32_MAX));
        POKEROUND_ASSIGN_OR_RETURN(
            const std::vector<Advice> all,
            Search(battle->battle.rules(), battle->battle.state(), side,
                   {.playouts = search->playouts,
                    .seconds = search->seconds,
                    .seed = search->seed}));
        *count = std::min(capacity, static_cast<int>(all.size()));
        for (int i = 0; i < *count; ++i)
          ranking[i] = {std::bit_cast<pokeround_choice>(all[i].choice),
                        all[i].playouts, all[i].win_rate};
        return absl::OkStatus();
      });
}

pokeround_code pokeround_stream_new(uint64_t seed, pokeround_stream** stream,
                                    pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(stream)}, error, [&] {
    *stream = new pokeround_stream{showdown::Stream({.seed = seed})};
    return absl::OkStatus();
  });
}

void pokeround_stream_free(pokeround_stream* stream) { delete stream; }

pokeround_code pokeround_stream_write(pokeround_stream* stream,
                                      const void* data, size_t size,
                                      pokeround_error* error) {
  return c::GuardMessages(
      {POKEROUND_NEEDED(stream)}, error, [&]() -> absl::Status {
        POKEROUND_ASSIGN_OR_RETURN(const std::string_view text,
                                   c::BytesIn(data, size));
        c::RequireRoom(200 * showdown::kMaxLineBytes);
        return stream->stream.Write(text);
      });
}

pokeround_code pokeround_stream_take(pokeround_stream* stream,
                                     pokeround_bytes* output,
                                     pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(stream), POKEROUND_NEEDED(output)}, error,
               [&] {
                 c::RequireRoom(0);
                 *output = c::LinesOut(stream->stream.TakeMessages(), "\n\n");
                 return absl::OkStatus();
               });
}

pokeround_code pokeround_stream_take_warnings(pokeround_stream* stream,
                                              pokeround_bytes* warnings,
                                              pokeround_error* error) {
  return Guard({POKEROUND_NEEDED(stream), POKEROUND_NEEDED(warnings)}, error,
               [&] {
                 c::RequireRoom(0);
                 *warnings = c::LinesOut(stream->stream.TakeWarnings());
                 return absl::OkStatus();
               });
}
