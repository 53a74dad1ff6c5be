/* Plays one battle with random choices, and prints its log.
 *
 *   cc battle.c -o battle $(pkg-config --cflags --libs pokeround)
 *   ./battle gen9doubles rain.txt sun.txt
 */

#include <pokeround.h>
#include <stdio.h>
#include <stdlib.h>

static pokeround_error error;

static void Check(pokeround_code code, const char* what) {
  if (code == POKEROUND_OK) return;
  fprintf(stderr, "%s: %s\n", what, error.message);
  exit(1);
}

static pokeround_team* ReadTeam(const pokeround_format* format,
                                const char* path) {
  static char text[1 << 16];
  FILE* file = fopen(path, "rb");
  if (file == NULL) {
    perror(path);
    exit(1);
  }
  const size_t size = fread(text, 1, sizeof text, file);
  if (!feof(file)) {
    fprintf(stderr, "%s: unreadable, or too long for a team\n", path);
    exit(1);
  }
  fclose(file);
  pokeround_team* team;
  Check(pokeround_team_read(format, text, size, NULL, &team, &error), path);
  fputs(pokeround_team_warnings(team), stderr);
  return team;
}

int main(int argc, char** argv) {
  if (argc != 4) {
    fputs("usage: battle FORMAT TEAM1 TEAM2\n", stderr);
    return 2;
  }
  pokeround_format* format;
  Check(pokeround_format_new(argv[1], &format, &error), "format");
  pokeround_team* p1 = ReadTeam(format, argv[2]);
  pokeround_team* p2 = ReadTeam(format, argv[3]);
  pokeround_log* log;
  Check(pokeround_log_new(&log, &error), "log");
  pokeround_battle* battle;
  Check(pokeround_battle_new(format, p1, p2, /*seed=*/1, log, &battle, &error),
        "start");

  for (;;) {
    pokeround_status status;
    Check(pokeround_battle_status(battle, &status, &error), "status");
    if (status.phase == POKEROUND_OVER) break;
    pokeround_choice choices[2];
    for (int side = 0; side < 2; ++side) {
      Check(
          pokeround_battle_random_choice(battle, side, &choices[side], &error),
          "choice");
    }
    Check(pokeround_battle_step(battle, &choices[0], &choices[1], log, &error),
          "step");
  }

  pokeround_bytes text;
  Check(pokeround_log_take_text(log, &text, &error), "log");
  fputs(text.data, stdout);
  pokeround_bytes_free(&text);
  pokeround_battle_free(battle);
  pokeround_log_free(log);
  pokeround_team_free(p1);
  pokeround_team_free(p2);
  pokeround_format_free(format);
  return 0;
}
