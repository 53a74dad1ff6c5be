"""Has poke-env's battle classes play over pokeround's stream, with no server."""

import argparse
import json
import logging
import random
import sys
import warnings
from collections import Counter
from pathlib import Path
from typing import Any

import pokeround
from poke_env.battle import Battle, DoubleBattle
from poke_env.player.battle_order import DoubleBattleOrder

FORMATS = {
    "singles": ["gen9singles", "gen8singles", "gen7singles"],
    "doubles": ["gen9doubles", "gen8doubles", "championsdoubles"],
}
SIDES = ("p1", "p2")


class Failure(Exception):
    """Something that the check forbids."""


class Complaints(logging.Handler):
    """poke-env logs what it cannot make sense of, and goes on."""

    def emit(self, record: logging.LogRecord) -> None:
        raise Failure(f"poke-env complains: {record.getMessage()}")


class Client:
    """One player, who hears what a server would pass on."""

    def __init__(self, side: str, format: str) -> None:
        kind = DoubleBattle if format.endswith("doubles") else Battle
        gen = 9 if format.startswith("champions") else int(format[3])
        self.side = side
        self.battle = kind(f"battle-{format}-1", side, logging.getLogger(), gen=gen)
        self.request: dict[str, Any] = {}
        self.must_choose = False

    def hear(self, line: str) -> None:
        parts = line.split("|")
        if parts[1] == "request":
            self.request = json.loads(line.removeprefix("|request|"))
            self.battle.parse_request(self.request)
            self.must_choose = not self.request.get("wait")
        elif parts[1] == "win":
            self.battle.won_by(parts[2])
        elif parts[1] == "tie":
            self.battle.tied()
        elif line.startswith("|error|[Unavailable choice]") and self.in_doubt():
            pass  # A new request follows.
        elif parts[1] == "error":
            raise Failure(line)
        else:
            self.battle.parse_message(parts)

    def hear_update(self, lines: list[str]) -> None:
        rest = iter(lines)
        for line in rest:
            if line.startswith("|split|"):
                secret, shared = next(rest), next(rest)
                self.hear(secret if line == f"|split|{self.side}" else shared)
            else:
                self.hear(line)

    def in_doubt(self) -> bool:
        return any(
            slot.get("maybeTrapped") or slot.get("maybeDisabled")
            for slot in self.request.get("active", [])
        )

    def orders(self, rng: random.Random) -> list[str]:
        """All that poke-env considers valid, shuffled."""
        if self.request.get("teamPreview"):
            size = len(self.battle.team)
            return ["team " + "".join(map(str, rng.sample(range(1, size + 1), size)))]
        valid = self.battle.valid_orders
        if isinstance(self.battle, DoubleBattle):
            # Each order of each slot, with some order of the other.
            valid = [
                rng.choice(joined)
                for slot in (0, 1)
                for order in valid[slot]
                if (
                    joined := DoubleBattleOrder.join_orders(
                        *([order] if i == slot else valid[i] for i in (0, 1))
                    )
                )
            ]
        texts = [order.message.removeprefix("/choose ") for order in valid]
        if not texts:
            raise Failure(f"poke-env sees no order for {self.request}")
        return rng.sample(texts, len(texts))


def play(format: str, teams: list[str], seed: int, counts: Counter[str]) -> None:
    rng = random.Random(seed)
    stream = pokeround.Stream(seed=seed)
    clients = {side: Client(side, format) for side in SIDES}

    def send(line: str) -> None:
        for message in stream.send(line):
            kind, *lines = message.split("\n")
            try:
                if kind == "sideupdate":
                    clients[lines[0]].hear(lines[1])
                elif kind == "update":
                    for client in clients.values():
                        client.hear_update(lines)
            except Failure as failure:
                raise Failure(f"after {line[:80]}: {failure}") from None
            counts["lines"] += len(lines)

    send(">start " + json.dumps({"formatid": format}))
    for side in SIDES:
        send(f">player {side} " + json.dumps({"name": side, "team": rng.choice(teams)}))
    while not clients["p1"].battle.finished:
        choosers = [client for client in clients.values() if client.must_choose]
        for client in choosers:
            # While the other has yet to choose, every order can be tried.
            if len(choosers) == 2 and not client.in_doubt():
                for order in client.orders(rng):
                    send(f">{client.side} {order}")
                    counts["orders"] += 1
                send(f">{client.side} undo")
        for client in choosers:
            client.must_choose = False
            send(f">{client.side} {client.orders(rng)[0]}")
            counts["orders"] += 1


def teams_of(folder: Path, format: str) -> list[str]:
    paths = [*folder.glob(f"{format}-*.txt"), *folder.glob(f"{format}/*.txt")]
    return [path.read_text() for path in sorted(paths)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200, help="battles of each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--teams", type=Path, default=Path("examples/teams"))
    flags = parser.parse_args()
    logging.getLogger().addHandler(Complaints(logging.WARNING))
    warnings.filterwarnings("ignore", r"p[12]: team: ")

    failures = 0
    for kind, formats in FORMATS.items():
        pools = [(f, teams) for f in formats if (teams := teams_of(flags.teams, f))]
        if not pools:
            parser.error(f"{flags.teams} has no teams for {kind}")
        counts: Counter[str] = Counter()
        for number in range(flags.count):
            format, teams = pools[number % len(pools)]
            try:
                play(format, teams, flags.seed * 1_000_000 + number, counts)
                counts["passed"] += 1
            except Exception as error:  # noqa: BLE001 - poke-env may raise anything.
                failures += 1
                print(f"  {format}, battle {number}: {error!r}"[:400])
        print(
            f"{kind} ({', '.join(f for f, _ in pools)}): {counts['passed']} of "
            f"{flags.count} battles without an error, {counts['lines']} lines read, "
            f"{counts['orders']} orders sent"
        )
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
