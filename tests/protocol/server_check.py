"""PokeroundPlayer against one of poke-env's, on a Showdown server that keeps to this machine.

By default such a server listens on every address and calls outside hosts, so this
runs a copy of the referee's with both turned off.
"""

import argparse
import asyncio
import contextlib
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

from poke_env import ServerConfiguration
from poke_env.player import SimpleHeuristicsPlayer
from pokeround.poke_env import PokeroundPlayer

ROOT = Path(__file__).parents[2]
SETTINGS = """
exports.bindaddress = '127.0.0.1';
exports.noNetRequests = true;
exports.backdoor = false;
exports.repl = false;
exports.subprocesses = 0;
"""


@contextlib.contextmanager
def local_server():
    modules = ROOT / "tests/referee/node_modules"
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "server")
        shutil.copytree(modules / "pokemon-showdown", home)
        Path(folder, "node_modules").symlink_to(modules)
        example = (home / "config/config-example.js").read_text()
        (home / "config/config.js").write_text(example + SETTINGS)
        (home / "config/hosts.csv").write_text(
            "RANGE,127.0.0.0,127.255.255.255,localhost/res\n"
        )
        for needed in ("logs/repl", "config/chat-plugins"):
            (home / needed).mkdir(parents=True, exist_ok=True)
        command = [
            "node",
            "pokemon-showdown",
            "start",
            "--skip-build",
            "--no-security",
            str(port),
        ]
        server = subprocess.Popen(command, cwd=home, stdout=subprocess.DEVNULL)
        try:
            while not listens(port):
                if server.poll() is not None:
                    sys.exit("the server did not start")
                time.sleep(0.2)
            # Without a password nobody asks the second address.
            yield ServerConfiguration(
                f"ws://127.0.0.1:{port}/showdown/websocket", f"http://127.0.0.1:{port}/"
            )
        finally:
            server.terminate()
            server.wait()


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


async def play(server, count, seconds, team=None, foe_team=None, **options):
    options |= {
        "server_configuration": server,
        "open_timeout": 90,
        "max_concurrent_battles": 2,
    }
    bot = PokeroundPlayer(seconds=seconds, team=team, **options)
    foe = SimpleHeuristicsPlayer(team=foe_team, **options)
    await asyncio.wait_for(
        bot.battle_against(foe, n_battles=count), 120 + 200 * count * seconds
    )
    print(f"{bot.format}: the bot won {bot.n_won_battles} of {bot.n_finished_battles}")
    for player in (bot, foe):
        await player.ps_client.stop_listening()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=4, help="battles of each kind")
    parser.add_argument("--seconds", type=float, default=0.02)
    flags = parser.parse_args()
    rain, sun = (
        path.read_text()
        for path in sorted(ROOT.glob("examples/teams/gen9doubles-*.txt"))
    )
    vgc = {"battle_format": "gen9doublescustomgame", "team": rain, "foe_team": sun}
    sheets = vgc | {"battle_format": "gen9vgc2025regi", "accept_open_team_sheet": True}
    with local_server() as server, warnings.catch_warnings(record=True) as warned:
        for options in ({"battle_format": "gen9randombattle"}, vgc, sheets):
            asyncio.run(play(server, flags.count, flags.seconds, **options))
    ours = [each for each in warned if each.category is UserWarning]
    for each in ours:
        print(each.message)
    return bool(ours)


if __name__ == "__main__":
    sys.exit(main())
