"""The bot as a poke-env player, and poke-env's players on pokeround.

It needs the extra pokeround[poke-env]. docs/bot.md is the manual.
"""

import asyncio
import itertools
import json
from collections import deque
from collections.abc import Callable
from typing import Any, Protocol

from pokeround._bot import Bot
from pokeround._core import Error
from pokeround._inputs import SIDES, seed_of, whole
from pokeround._priors import Priors
from pokeround._rollout import Tally
from pokeround._stream import Stream

try:
    from poke_env.battle import AbstractBattle
    from poke_env.player import Player, SingleBattleOrder
except ImportError as error:
    raise ImportError("this module needs the extra pokeround[poke-env]") from error

__all__ = ["PokeroundPlayer", "play"]

_room_numbers = itertools.count(1)


class PokeroundPlayer(Player):  # type: ignore[misc]
    """pokeround's bot. It connects only if it is given a `server_configuration`.

    `priors` to `naivety` are those of `pokeround.Bot`, and the rest are poke-env's.
    """

    # The bot recovers from a refused choice by itself.
    DEFAULT_CHOICE_CHANCE = 0

    def __init__(
        self,
        *arguments: Any,
        priors: Priors | None = None,
        seconds: float | None = None,
        playouts: int | None = None,
        threads: int = 1,
        seed: int | None = None,
        naivety: float | None = None,
        **options: Any,
    ) -> None:
        if "server_configuration" not in options:
            if options.get("start_listening"):
                raise Error("to connect, it needs a server_configuration")
            options["start_listening"] = False
        seeds = itertools.repeat(None) if seed is None else itertools.count(seed)
        self._new_bot: Callable[[], Bot] = lambda: Bot(
            priors,
            seconds=seconds,
            playouts=playouts,
            threads=threads,
            seed=next(seeds),
            naivety=naivety,
        )
        self._idle = [self._new_bot()]
        # By room: its bot, and the lines that it has yet to hear.
        self._rooms: dict[str, tuple[Bot, list[str]]] = {}
        super().__init__(*arguments, **options)

    async def _handle_battle_message(self, split_messages: list[list[str]]) -> None:
        room = split_messages[0][0].removeprefix(">")
        if room.startswith("battle") and ["", "init", "battle"] in split_messages[1:2]:
            self._rooms[room] = (
                self._idle.pop() if self._idle else self._new_bot(),
                [],
            )
        if room in self._rooms:
            self._rooms[room][1].extend(map("|".join, split_messages[1:]))
        await super()._handle_battle_message(split_messages)

    def _battle_finished_callback(self, battle: AbstractBattle) -> None:
        bot, lines = self._rooms.pop(battle.battle_tag)
        bot.hear(line for line in lines if not line.startswith("|request|"))
        self._idle.append(bot)

    async def _answer(self, battle: AbstractBattle) -> str:
        bot, unheard = self._rooms[battle.battle_tag]
        lines = unheard.copy()
        unheard.clear()
        # The connection must go on answering while the bot thinks.
        choices = await asyncio.to_thread(bot.hear, lines)
        return f"/choose {choices[-1]}" if choices else ""

    async def teampreview(self, battle: AbstractBattle) -> str:
        """The bot's order of its team."""
        return await self._answer(battle)

    async def choose_move(self, battle: AbstractBattle) -> SingleBattleOrder:
        """The bot's choice."""
        return SingleBattleOrder(await self._answer(battle))


class Simulator(Protocol):
    """What `pokeround.Stream` has: Showdown's simulator protocol, a line at a time."""

    def send(self, line: str) -> list[str]: ...


def _lines_for(side: str, message: str) -> list[str]:
    """What a server would pass on to that player."""
    kind, *lines = message.split("\n")
    if kind == "sideupdate":
        return lines[1:] if lines[0] == side else []
    own, rest = [], iter(lines if kind == "update" else [])
    for line in rest:
        if line.startswith("|split|"):
            secret, shared = next(rest), next(rest)
            line = secret if line == f"|split|{side}" else shared
        own.append(line)
    return own


async def _play_one(players: list[Player], seed: int, simulator: Simulator) -> Any:
    """Gives the first one's battle, once it is over."""
    room = f"battle-{players[0].format}-pokeround{next(_room_numbers)}"
    unsent: deque[str] = deque()

    def sender(side: str) -> Callable[..., Any]:
        async def send(message: str, *rest: str, **named: str) -> None:
            if message.startswith(("/choose ", "/team ")):
                unsent.append(f">{side} {message[1:].removeprefix('choose ')}")

        return send

    async def deliver(player: Player, lines: list[str]) -> None:
        await player._handle_battle_message(
            [[f">{room}"], *(line.split("|") for line in lines)]
        )

    def words(number: int) -> list[int]:
        return [number >> shift & 0xFFFF for shift in (48, 32, 16, 0)]

    unsent.append(
        ">start " + json.dumps({"formatid": players[0].format, "seed": words(3 * seed)})
    )
    for number, (side, player) in enumerate(zip(SIDES, players), 1):
        player.ps_client.send_message = sender(side)
        entry = {
            "name": player.username,
            "team": player.next_team,
            "seed": words(3 * seed + number),
        }
        unsent.append(f">player {side} {json.dumps(entry)}")
        await deliver(player, ["|init|battle"])
    if all(player.accept_open_team_sheet for player in players):
        unsent.append(">show-openteamsheets")
    while unsent:
        for message in simulator.send(unsent.popleft()):
            for side, player in zip(SIDES, players):
                if lines := _lines_for(side, message):
                    await deliver(player, lines)
    battle = players[0].battles[room]
    if not battle.finished:
        raise Error(
            f"{room} is stuck in turn {battle.turn}: a player has made no choice"
        )
    return battle


def play(
    first: Player,
    second: Player,
    battles: int = 1,
    *,
    seed: int = 1,
    simulator: Callable[[], Simulator] = Stream,
) -> Tally:
    """Has two of poke-env's players battle here, with no server. p1 is `first` in the tally.

    They need `start_listening=False`, and play their own format and teams. They
    change sides after each battle, so that a pair of dealt teams is played both ways.
    """
    if first.format != second.format:
        raise Error(f"one plays {first.format}, and the other {second.format}")
    if first.username == second.username:
        raise Error("the players need different names")
    if first.accept_open_team_sheet != second.accept_open_team_sheet:
        raise Error("both players must accept open team sheets, or neither")
    results = {True: 0, False: 0, None: 0}
    turns = 0
    try:
        for number in range(whole("battles", battles, 1)):
            players = [second, first] if number % 2 else [first, second]
            work = _play_one(players, (seed_of(seed) << 24) + number // 2, simulator())
            battle = asyncio.run_coroutine_threadsafe(
                work, first.ps_client.loop
            ).result()
            ours = first.battles[battle.battle_tag]
            results[ours.won] += 1
            turns += ours.turn
    finally:
        for player in (first, second):
            vars(player.ps_client).pop("send_message", None)
    return Tally(results[True], results[False], results[None], turns)
