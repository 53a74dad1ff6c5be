"""Many battles between built-in players."""

from dataclasses import dataclass

from pokeround import _core
from pokeround._inputs import TeamLike, read_team, seed_of, threads_of, whole


@dataclass(frozen=True)
class Tally:
    """How some battles ended, and the turns that they took in all."""

    p1_wins: int
    p2_wins: int
    ties: int
    turns: int

    @property
    def battles(self) -> int:
        """How many were played."""
        return self.p1_wins + self.p2_wins + self.ties

    @property
    def win_rate(self) -> float:
        """The share that the first player won."""
        return self.p1_wins / self.battles

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for `win_rate`."""
        return _core.interval(self.p1_wins, self.battles)


def rollout(
    format: str,
    team1: TeamLike | None = None,
    team2: TeamLike | None = None,
    *,
    battles: int = 10_000,
    seed: int = 1,
    threads: int = 0,
    policy: str = "random",
) -> Tally:
    """Plays battles in which both sides pick evenly among their legal choices.

    Or they play by `policy`: "greedy", "quick", "search" or "search:PLAYOUTS".
    A side without a team is dealt a new one for each battle.
    `threads=0` takes every core. The result depends on the seed alone.
    """
    counts = _core.rollout(
        format,
        None if team1 is None else read_team(format, team1, "p1"),
        None if team2 is None else read_team(format, team2, "p2"),
        whole("battles", battles, 1),
        seed_of(seed),
        threads_of(threads),
        policy,
    )
    return Tally(*counts)
