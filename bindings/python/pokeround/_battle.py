"""One battle, a step at a time."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias

from google.protobuf.message import Message

from pokeround import _core, _inputs
from pokeround._calc import PokemonLike, pokemon_of
from pokeround._core import Error
from pokeround._errors import located
from pokeround._inputs import SIDES, Side, TeamLike, seed_of, side_of, threads_of, whole
from pokeround._layout import ACTIONS
from pokeround._rollout import Tally
from pokeround._view import View
from pokeround.proto.knowledge_pb2 import Roster
from pokeround.proto.state_pb2 import BattleState

Choice: TypeAlias = str | int | Sequence[int] | None
Viewer: TypeAlias = Side | Literal["spectator", "omniscient", "split"]
PolicyName: TypeAlias = Literal["random", "greedy", "quick", "search"] | str

_PHASES = ("team_preview", "moves", "switches", "over")
_WINNERS = (None, "p1", "p2", "tie")
_SET_FIELDS = (
    "ability",
    "item",
    "moves",
    "nature",
    "evs",
    "ivs",
    "happiness",
    "hidden_power_type",
    "dynamax_level",
    "gigantamax",
    "pp",
    "max_pp",
    "stats",
    "max_hp",
)


class Advice(NamedTuple):
    """A choice, the mean result of its play-outs, and their number."""

    choice: str
    win_rate: float
    playouts: int


class Outcome(NamedTuple):
    """One state that a step can lead to."""

    probability: float
    battle: Battle


class Outcomes(list[Outcome]):
    """Outcomes, the likeliest first. With `unexplored` they add up to 1."""

    unexplored: float = 0.0


class Battle:
    """A battle at a point of decision, with nothing hidden.

    Battles are equal if their formats and positions are. Stepping or editing one
    changes its hash, so use a `copy()` as a key.
    """

    __slots__ = ("_core",)

    def __init__(
        self,
        format: str,
        team1: TeamLike | None = None,
        team2: TeamLike | None = None,
        *,
        seed: int = 1,
        open_sheets: bool = False,
        log: bool = True,
        names: tuple[str, str] = ("Player 1", "Player 2"),
    ) -> None:
        """Starts at team preview, or at turn 1 in a format without one.

        A side without a team is dealt one, by the seed.
        Without `log` it keeps neither logs nor a replay. `names` are the players'.
        """

        def entrant(side: int, team: TeamLike | None) -> tuple[_core.Team, list[str]]:
            if team is None:
                return _core.deal(format, seed_of(seed), side), []
            return _inputs.read_named_team(format, team, SIDES[side], depth=4)

        name1, name2 = names
        self._core = _core.start(
            format,
            (name1, *entrant(0, team1)),
            (name2, *entrant(1, team2)),
            seed_of(seed),
            bool(open_sheets),
            bool(log),
        )

    @classmethod
    def _of(cls, core: _core.Battle) -> Battle:
        battle = object.__new__(cls)
        battle._core = core
        return battle

    @classmethod
    def from_proto(
        cls,
        state: BattleState | Mapping[str, Any] | TeamLike,
        *,
        seed: int = 1,
        open_sheets: bool = False,
        log: bool = True,
    ) -> Battle:
        """Reads a BattleState: a message, a dictionary, a file, text or bytes.

        It may be partial: only the format and the active species are needed.
        """
        if isinstance(state, Mapping):
            fields, state = state, BattleState()
            _inputs.fill(state, fields)
        if isinstance(state, Message):
            # By name, as a program may have generated its own classes.
            if state.DESCRIPTOR.full_name != BattleState.DESCRIPTOR.full_name:
                raise TypeError(f"expected a BattleState, not {type(state).__name__}")
            data, binary = state.SerializeToString(), True
        else:
            data, binary = _inputs.bytes_in(state), False
        return cls._of(
            _core.load(data, binary, seed_of(seed), bool(open_sheets), bool(log))
        )

    @classmethod
    def from_replay(cls, replay: str | bytes | os.PathLike[str]) -> Battle:
        """Plays a replay back, from its file, text or bytes. The battle can go on."""
        try:
            return cls._of(_core.load_replay(_inputs.bytes_in(replay)))
        except Error as error:
            raise located(_inputs.path_in(replay) or "replay", error) from None

    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """Writes the start, the seed and the choices so far, whole or not at all.

        The extension gives the encoding: .json, .binpb, or else text.
        """
        self._core.save_replay(os.fsencode(path))

    def to_proto(self, *, brief: bool = False) -> BattleState:
        """The position. `brief` leaves out all that reading fills in."""
        return BattleState.FromString(self._core.message(bool(brief)))

    @contextlib.contextmanager
    def edit(self) -> Iterator[BattleState]:
        """Yields the brief message, and takes it back when the block ends.

        `hp_percent` overrides `hp`. An impossible position raises and changes
        nothing. The players' views keep what they knew, as far as it is still true.
        """
        state = self.to_proto(brief=True)
        yield state
        for side in (state.p1, state.p2):
            for pokemon in (*side.active, *side.bench):
                if pokemon.HasField("hp_percent"):
                    pokemon.ClearField("hp")
        self._core.edit(state.SerializeToString())

    def know(self, side: Side, pokemon: Iterable[str | Mapping[str, Any]]) -> None:
        """Says what the other player knows of `side`. All else is unknown.

        Each is a species, or the fields of a Roster.Entry: `{"species": "Incineroar",
        "moves": ["Fake Out"], "ability": "Intimidate"}`. One that the party lacks was
        previewed, but not brought. The facts are written into the position too.
        """
        roster = Roster()
        entries = [{"species": e} if isinstance(e, str) else e for e in pokemon]
        _inputs.fill(roster, {"pokemon": entries})
        self._core.know(side_of(side), roster.SerializeToString())

    def guess(self, side: Side, position: int, guessed: PokemonLike) -> None:
        """Gives the Pokémon at a party position, from 1, another set.

        It keeps its forme, level, share of HP, status and stages.
        """
        name = SIDES[side_of(side)]
        guess = pokemon_of(self.format, guessed)
        full = getattr(self.to_proto(), name)
        party = [*full.active, *full.bench]
        index = whole("position", position, 1, len(party)) - 1
        before = party[index]
        with self.edit() as state:
            pokemon = [*getattr(state, name).active, *getattr(state, name).bench][index]
            fields = (
                _SET_FIELDS if before.terastallized else (*_SET_FIELDS, "tera_type")
            )
            for field in fields:
                pokemon.ClearField(field)
            for descriptor, _ in guess.ListFields():
                if descriptor.name not in fields:
                    guess.ClearField(descriptor.name)
            pokemon.MergeFrom(guess)
            pokemon.hp_percent = 100 * before.hp / before.max_hp

    @property
    def format(self) -> str:
        """The format's name."""
        return self._core.format()

    @property
    def turn(self) -> int:
        """The turn being chosen or played; 0 at team preview."""
        return self._core.turn()

    @property
    def phase(self) -> str:
        """What it waits for: "team_preview", "moves", "switches" or "over"."""
        return _PHASES[self._core.phase()]

    @property
    def winner(self) -> str | None:
        """None until the battle is over; then "p1", "p2" or "tie"."""
        return _WINNERS[self._core.winner()]

    @property
    def over(self) -> bool:
        """Whether the battle has ended."""
        return self._core.winner() != 0

    @property
    def log(self) -> str:
        """All that has happened, in English. It hides nothing."""
        return self._core.log

    def showdown_log(self, viewer: Viewer = "spectator") -> list[str]:
        """The lines of Showdown's protocol so far. A step only adds to them.

        A player gets its own exact HP, and "omniscient" everyone's. "split" has
        both forms of such a line, after `|split|`.
        """
        name = viewer if isinstance(viewer, str) else SIDES[side_of(viewer)]
        return self._core.showdown_log(name).split("\n")[:-1]

    def request(self, side: Side) -> dict[str, Any] | None:
        """Showdown's `|request|` for that player; None once the battle is over."""
        request: dict[str, Any] | None = json.loads(self._core.request(side_of(side)))
        return request

    def must_choose(self, side: Side) -> bool:
        """Whether the side has something to decide."""
        return self._core.must_choose(side_of(side))

    def legal_choices(self, side: Side) -> list[str]:
        """Every whole choice, as Showdown writes it; none for a side that waits.

        Team orders that differ only behind the leads are listed once if the whole
        team is brought.
        """
        return self._core.legal_choices(side_of(side))

    def legal_actions(self, side: Side) -> list[list[int]]:
        """For each slot, its options as indices of ACTIONS."""
        return self._core.legal_actions(side_of(side))

    def _text(self, choice: Choice) -> str:
        if choice is None or isinstance(choice, str):
            return choice or ""
        listed = choice if hasattr(choice, "__len__") else [choice]
        actions = [whole("an action", a, 0, len(ACTIONS) - 1) for a in listed]  # type: ignore[union-attr]
        if self.phase == "team_preview":
            return "team " + ",".join(map(str, actions))
        return ", ".join(ACTIONS[a] for a in actions) if any(actions) else ""

    def step(self, p1: Choice = None, p2: Choice = None) -> None:
        """Plays to the next decision. An illegal choice raises and changes nothing.

        A choice is Showdown's text, such as "move 1 2, switch 3", or an action's
        number for each slot. A side that waits gives None.
        """
        self._core.step(self._text(p1), self._text(p2))

    def outcomes(
        self,
        p1: Choice = None,
        p2: Choice = None,
        *,
        limit: int = 20_000,
        seconds: float = 5.0,
        coarse: bool = False,
        misses: bool = True,
        critical_hits: bool = True,
        added_effects: bool = True,
        megabytes: int = 512,
    ) -> Outcomes:
        """Every state that `step(p1, p2)` can lead to, with its probability.

        It stops at `limit` states, after `seconds` or within `megabytes` of memory.
        `coarse` groups each hit's rolls by whether they knock out; the other switches
        rule out one kind of luck.
        """
        listed, unexplored = self._core.outcomes(
            self._text(p1),
            self._text(p2),
            whole("limit", limit, 1),
            _inputs.seconds_of(seconds),
            bool(coarse),
            bool(misses),
            bool(critical_hits),
            bool(added_effects),
            min(whole("megabytes", megabytes, 2), 1 << 20) << 20,
        )
        outcomes = Outcomes(Outcome(odds, Battle._of(core)) for odds, core in listed)
        outcomes.unexplored = unexplored
        return outcomes

    def view(self, side: Side) -> View:
        """The battle as that player knows it."""
        return View(self._core.view(side_of(side)))

    def choose(
        self, side: Side, policy: PolicyName = "random", *, seed: int = 1
    ) -> str:
        """A baseline player's choice, or "" for a side that waits."""
        return self._core.choose(side_of(side), policy, seed_of(seed))

    def evaluate(self) -> float:
        """A rough chance that p1 wins, from the Pokémon left, HP, status and stages."""
        if self.winner is not None:
            return {"p1": 1.0, "p2": 0.0, "tie": 0.5}[self.winner]
        return self._core.material()

    def advise(
        self,
        side: Side,
        *,
        playouts: int | None = None,
        seconds: float | None = None,
        threads: int = 1,
        seed: int = 1,
        policy: PolicyName | Callable[[Battle, int], Choice] = "quick",
        playout_turns: int = 2,
        evaluation: Callable[[Battle], float] | None = None,
    ) -> list[Advice]:
        """Ranks the side's choices by a tree search, the best first.

        The budget is `playouts`, `seconds` or both; 5,000 play-outs by default.
        Beyond the tree, `policy` plays `playout_turns` turns, and then `evaluation`
        gives p1's chance to win. The search sees both sides' secrets: to play fair,
        use `solve`, which also plays far better.
        """
        if playouts is None and seconds is None:
            playouts = 5000

        def play(core: _core.Battle, chooser: int) -> str:
            assert callable(policy)
            battle = Battle._of(core)
            return battle._text(policy(battle, chooser))

        def judge(core: _core.Battle) -> float:
            assert evaluation is not None
            value = float(evaluation(Battle._of(core)))
            if not 0 <= value <= 1:
                raise Error(f"an evaluation must be from 0 to 1, not {value}")
            return value

        ranking = self._core.advise(
            side_of(side),
            *_inputs.budget_of(playouts, seconds, threads, seed),
            play if callable(policy) else str(policy),
            whole("playout_turns", playout_turns, 0),
            None if evaluation is None else judge,
        )
        return [Advice(*advice) for advice in ranking]

    def rollout(
        self,
        *,
        battles: int = 10_000,
        seed: int = 1,
        threads: int = 0,
        policy: PolicyName = "random",
    ) -> Tally:
        """Plays this position to its end many times, with `policy` on both sides."""
        count = whole("battles", battles, 1)
        return Tally(
            *self._core.rollout(count, seed_of(seed), threads_of(threads), policy)
        )

    def copy(self, *, seed: int | None = None) -> Battle:
        """An independent battle, which has the same luck unless `seed` is given."""
        core = self._core.copy()
        if seed is not None:
            core.seed = seed_of(seed)
        return Battle._of(core)

    def __copy__(self) -> Battle:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Battle:
        return self.copy()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Battle) and self._core.same(other._core)

    def __hash__(self) -> int:
        return self._core.hash()

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        core = self._core
        loading = (
            core.message(False),
            True,
            core.seed,
            core.open_sheets(),
            core.keeps_log,
        )
        return _unpickle, (
            loading,
            core.steps,
            core.log,
            core.knowledge(),
            core.history(),
        )

    def __str__(self) -> str:
        return self._core.text()

    def __repr__(self) -> str:
        return f"<Battle {self.format}, turn {self.turn}, {self.phase}>"


def _unpickle(
    loading: tuple[Any, ...], steps: int, log: str, known: bytes, history: bytes
) -> Battle:
    core = _core.load(*loading)
    core.steps, core.log = steps, log
    core.set_knowledge(known)
    if history:
        core.set_history(history)
    return Battle._of(core)
