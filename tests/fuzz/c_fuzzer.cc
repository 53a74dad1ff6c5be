// The C interface. An input is a text, then "\n%%\n", then bytes that pick
// calls and their arguments, with NULL and numbers out of range among them.

#include <fuzzer/FuzzedDataProvider.h>

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_split.h"
#include "bindings/c/pokeround.h"
#include "proto/damage.pb.h"
#include "sim/dice.h"
#include "tests/fuzz/edit_message.h"
#include "tests/fuzz/fuzz.h"
#include "util/message_file.h"

namespace pokeround::fuzz {
namespace {

class Embedder {
 public:
  Embedder(std::string_view text, std::string_view calls)
      : text_(text),
        calls_(reinterpret_cast<const uint8_t*>(calls.data()), calls.size()) {}

  ~Embedder() {
    pokeround_format_free(format_);
    pokeround_team_free(team_);
    pokeround_log_free(log_);
    for (pokeround_battle* battle : battles_) pokeround_battle_free(battle);
  }

  void Run() {
    const bool doubles = Number(2) == 0;
    Ok(pokeround_format_new(doubles ? "gen9doubles" : "gen9randombattle",
                            &format_, &error_));
    Ok(pokeround_log_new(&log_, &error_));
    // Whatever the text is, there is then something to play with.
    Ok(pokeround_team_read(format_, text_.data(), text_.size(), nullptr, &team_,
                           &error_));
    Ok(pokeround_battle_new(format_, team_, team_, 1, log_, &battles_[0],
                            &error_));
    Ok(pokeround_battle_load(POKEROUND_TEXT, text_.data(), text_.size(), 1,
                             &battles_[0], &error_));
    for (int i = 0; i < 16 && calls_.remaining_bytes() > 0; ++i) Call();
  }

 private:
  // Now and then it is out of range, on either side.
  int Number(int count) {
    const int byte = calls_.ConsumeIntegral<uint8_t>();
    return byte == 255 ? -1 : byte == 254 ? count : byte % count;
  }

  template <typename T>
  T* OrNull(T* pointer) {
    return calls_.ConsumeIntegral<uint8_t>() == 255 ? nullptr : pointer;
  }

  bool Ok(pokeround_code code) {
    if (code == POKEROUND_OK) return true;
    Require(code == error_.code && code <= POKEROUND_UNIMPLEMENTED,
            error_.message);
    return Accepted(absl::UnknownError(error_.message));
  }

  // Takes the bytes of a call as the text of the next ones.
  void Keep(pokeround_code code) {
    if (!Ok(code)) return;
    Require(bytes_.data[bytes_.size] == '\0', "no zero at the end");
    text_.assign(bytes_.data, bytes_.size);
    pokeround_bytes_free(&bytes_);
  }

  template <typename Handle, typename Make>
  void Replace(Handle*& handle, void (*free)(Handle*), Make make) {
    Handle* made = nullptr;
    if (Ok(make(OrNull(&made)))) free(std::exchange(handle, made));
  }

  pokeround_choice Choose(pokeround_battle* battle, int side) {
    pokeround_choice choice = {};
    const int way = Number(8);
    if (way == 6) {
      calls_.ConsumeData(&choice, sizeof choice);
    } else if (way == 7) {
      Ok(pokeround_battle_parse_choice(
          battle, Number(2),
          OrNull(calls_.ConsumeRandomLengthString(40).c_str()), OrNull(&choice),
          &error_));
    } else {
      Ok(pokeround_battle_random_choice(battle, side, OrNull(&choice),
                                        &error_));
    }
    return choice;
  }

  void Step(pokeround_battle* battle) {
    const pokeround_choice p1 = Choose(battle, 0), p2 = Choose(battle, 1);
    const bool legal = Ok(pokeround_battle_check(battle, 0, &p1, &error_)) &&
                       Ok(pokeround_battle_check(battle, 1, &p2, &error_));
    uint64_t before = 0, after = 0;
    Ok(pokeround_battle_hash(battle, &before, &error_));
    const bool played =
        Ok(pokeround_battle_step(battle, &p1, &p2, OrNull(log_), &error_));
    Ok(pokeround_battle_hash(battle, &after, &error_));
    Require(played == legal && (played || before == after),
            "check and step disagree");
  }

  void Enumerate(pokeround_battle* battle) {
    const pokeround_choice p1 = Choose(battle, 0), p2 = Choose(battle, 1);
    double sum = 0, unexplored = 0;
    const auto add = [](void* total, const pokeround_battle*, double odds) {
      *static_cast<double*>(total) += odds;
    };
    if (Ok(pokeround_battle_outcomes(battle, OrNull(&p1), OrNull(&p2), 8, 0.01,
                                     add, &sum, OrNull(&unexplored),
                                     &error_))) {
      Require(sum + unexplored > 0.999999 && sum + unexplored < 1.000001,
              "the odds do not add up to 1");
    }
  }

  // Changed bytes are seldom still a query, so this changes its fields.
  template <typename Query>
  void Calculate(int kind) {
    Query query;
    if (!ParseMessage(text_, query).ok()) return;
    Dice dice(calls_.ConsumeIntegral<uint16_t>());
    for (int edits = Number(6); edits > 0; --edits) EditMessage(query, dice);
    const std::string bytes = query.SerializeAsString();
    if (!Ok(pokeround_calculate(kind, POKEROUND_BINARY, bytes.data(),
                                bytes.size(), &bytes_, &error_)))
      return;
    pokeround_bytes_free(&bytes_);
    text_ = PrintMessage(query, Encoding::kText).value();
  }

  void Call() {
    pokeround_battle*& battle = battles_[Number(8) == 7];
    const char* data = OrNull(text_.data());
    const size_t size = text_.size();
    pokeround_status status;
    pokeround_options options;
    switch (Number(24)) {
      case 0:
        return Replace(format_, pokeround_format_free, [&](auto out) {
          return pokeround_format_new(
              OrNull(calls_.ConsumeRandomLengthString(20).c_str()), out,
              &error_);
        });
      case 1:
        return Replace(team_, pokeround_team_free, [&](auto out) {
          return pokeround_team_read(OrNull(format_), data, size, OrNull("1"),
                                     out, &error_);
        });
      case 2:
        return Replace(team_, pokeround_team_free, [&](auto out) {
          return pokeround_team_load(OrNull(format_), Number(3), data, size,
                                     out, &error_);
        });
      case 3:
        return Replace(battle, pokeround_battle_free, [&](auto out) {
          return pokeround_battle_new(OrNull(format_), OrNull(team_),
                                      OrNull(team_), Number(99), OrNull(log_),
                                      out, &error_);
        });
      case 4:
        return Replace(battle, pokeround_battle_free, [&](auto out) {
          return pokeround_battle_load(Number(3), data, size, Number(99), out,
                                       &error_);
        });
      case 5:
        return Replace(battles_[1], pokeround_battle_free, [&](auto out) {
          return pokeround_battle_clone(battle, out, &error_);
        });
      case 6:
        return Keep(pokeround_team_save(OrNull(team_), Number(3),
                                        OrNull(&bytes_), &error_));
      case 7:
        return Keep(
            pokeround_battle_save(battle, Number(3), OrNull(&bytes_), &error_));
      case 8:
        return Keep(pokeround_log_take_events(OrNull(log_), Number(3),
                                              OrNull(&bytes_), &error_));
      case 9:
        return Keep(
            pokeround_log_take_text(OrNull(log_), OrNull(&bytes_), &error_));
      case 10:
        return Keep(pokeround_calculate(Number(2), Number(3), data, size,
                                        OrNull(&bytes_), &error_));
      case 11:
        Ok(pokeround_battle_copy(battle, battles_[0], &error_));
        Ok(pokeround_battle_reseed(battle, Number(99), &error_));
        return;
      case 12:
        Ok(pokeround_battle_status(battle, OrNull(&status), &error_));
        Ok(pokeround_battle_options(battle, Number(2), Number(2),
                                    OrNull(&options), &error_));
        return;
      case 13:
        Ok(pokeround_battle_play_out(battle, Number(6), nullptr, &error_));
        return;
      case 14:
        return Enumerate(battle);
      case 15:
      case 16:
        return Calculate<v1::DamageQuery>(POKEROUND_DAMAGE);
      case 17:
        return Calculate<v1::SpeedQuery>(POKEROUND_SPEED);
      case 18:
        return Calculate<v1::SpreadQuery>(POKEROUND_SPREAD);
      default:
        return Step(battle);
    }
  }

  std::string text_;
  FuzzedDataProvider calls_;
  pokeround_error error_ = {};
  pokeround_bytes bytes_ = {};
  pokeround_format* format_ = nullptr;
  pokeround_team* team_ = nullptr;
  pokeround_log* log_ = nullptr;
  std::array<pokeround_battle*, 2> battles_ = {};
};

void FuzzC(std::string_view bytes) {
  const std::pair<std::string_view, std::string_view> parts =
      absl::StrSplit(bytes, absl::MaxSplits("\n%%\n", 1));
  // A plain file serves as its own calls.
  Embedder(parts.first, parts.second.empty() ? bytes : parts.second).Run();
}

}  // namespace
}  // namespace pokeround::fuzz

FUZZ(pokeround::fuzz::FuzzC)
