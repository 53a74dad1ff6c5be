// A singles battle in which the first player ranks its options by play-outs on
// copies, and the second picks at random.

#include <pokeround.h>

#include <cstdint>
#include <fstream>
#include <iostream>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <string>

namespace {

// Calls a function of the library, and throws if it fails.
template <typename Function, typename... Arguments>
void Call(Function function, Arguments... arguments) {
  pokeround_error error;
  if (function(arguments..., &error) != POKEROUND_OK)
    throw std::runtime_error(error.message);
}

// The same for a function whose last result is a handle.
template <typename Handle, typename Function, typename... Arguments>
auto Make(void (*free)(Handle*), Function function, Arguments... arguments) {
  Handle* handle = nullptr;
  Call(function, arguments..., &handle);
  return std::unique_ptr<Handle, void (*)(Handle*)>(handle, free);
}

auto ReadTeam(const pokeround_format* format, const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot open " + path);
  const std::string text(std::istreambuf_iterator<char>(file), {});
  return Make(pokeround_team_free, pokeround_team_read, format, text.data(),
              text.size(), nullptr);
}

pokeround_status StatusOf(const pokeround_battle* battle) {
  pokeround_status status;
  Call(pokeround_battle_status, battle, &status);
  return status;
}

pokeround_choice AnyChoice(pokeround_battle* battle, int side) {
  pokeround_choice choice;
  Call(pokeround_battle_random_choice, battle, side, &choice);
  return choice;
}

int Wins(const pokeround_battle* battle, const pokeround_choice& choice) {
  const auto copy = Make(pokeround_battle_free, pokeround_battle_clone, battle);
  int wins = 0;
  for (uint64_t seed = 0; seed < 20; ++seed) {
    Call(pokeround_battle_copy, copy.get(), battle);
    Call(pokeround_battle_reseed, copy.get(), seed);
    const pokeround_choice reply = AnyChoice(copy.get(), 1);
    Call(pokeround_battle_step, copy.get(), &choice, &reply, nullptr);
    Call(pokeround_battle_play_out, copy.get(), 0, nullptr);
    wins += StatusOf(copy.get()).winner == POKEROUND_P1;
  }
  return wins;
}

pokeround_choice BestChoice(pokeround_battle* battle) {
  pokeround_choice best = AnyChoice(battle, 0);
  pokeround_options options;
  Call(pokeround_battle_options, battle, 0, 0, &options);
  for (int i = 0, most = -1; i < options.size; ++i) {
    pokeround_choice choice = {};
    choice.slots[0] = options.list[i];
    if (const int wins = Wins(battle, choice); wins > most) {
      most = wins;
      best = choice;
    }
  }
  return best;
}

void Play(const std::string& path1, const std::string& path2) {
  const auto format =
      Make(pokeround_format_free, pokeround_format_new, "gen9singles");
  const auto p1 = ReadTeam(format.get(), path1),
             p2 = ReadTeam(format.get(), path2);
  const auto log = Make(pokeround_log_free, pokeround_log_new);
  const auto battle =
      Make(pokeround_battle_free, pokeround_battle_new, format.get(), p1.get(),
           p2.get(), /*seed=*/1, log.get());
  while (StatusOf(battle.get()).phase != POKEROUND_OVER) {
    const pokeround_choice ours = BestChoice(battle.get());
    const pokeround_choice theirs = AnyChoice(battle.get(), 1);
    Call(pokeround_battle_step, battle.get(), &ours, &theirs, log.get());
  }
  pokeround_bytes text;
  Call(pokeround_log_take_text, log.get(), &text);
  std::cout << text.data;
  pokeround_bytes_free(&text);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw std::runtime_error("usage: search TEAM1 TEAM2");
    Play(argv[1], argv[2]);
  } catch (const std::exception& exception) {
    std::cerr << exception.what() << "\n";
    return 1;
  }
}
