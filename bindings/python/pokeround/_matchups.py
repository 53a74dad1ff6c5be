"""The win rates of a pool of teams, on threads or on Ray."""

import itertools
import os
from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from tqdm.auto import tqdm

from pokeround import _core
from pokeround._core import Error
from pokeround._inputs import Pool, read_pool, saved, seed_of, threads_of, whole

Pair = tuple[int, int]
Counts = tuple[int, int, int, int]

# A Ray task is a fraction of a second, so that losing one costs little.
_BATTLES_PER_TASK = 5000


class Matchups:
    """`rates[i, j]` is how often team `names[i]` beats `names[j]`. A tie is half."""

    def __init__(
        self, names: list[str], counts: list[Counts], policy: str = "random"
    ) -> None:
        self.policy = policy
        self.names = names
        self._counts = counts
        self.rates: NDArray[np.float64] = np.array(self._table().rates)

    def _table(self) -> _core.Table:
        return _core.tabulate(self.names, self._counts, self.policy)

    def ranking(self) -> list[tuple[str, float]]:
        """Each team with its mean rate against the others, the best first."""
        means = (self.rates.sum(axis=1) - 0.5) / (len(self.names) - 1)
        return sorted(zip(self.names, means.tolist()), key=lambda row: -row[1])

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """The table as CSV, also written to `path` if that is given."""
        return saved(self._table().csv(), path)

    def heat_map(self, path: str | os.PathLike[str] | None = None) -> str:
        """The table as an SVG picture, also written to `path` if that is given."""
        return saved(self._table().svg(), path)

    def _repr_svg_(self) -> str:
        return self.heat_map()


def _play_share(
    format: str,
    teams: list[_core.Team],
    pairs: list[Pair],
    battles: int,
    seed: int,
    policy: str,
) -> list[Counts]:
    return _core.play_pairs(
        format, teams, pairs, battles, seed, 1, policy, lambda ended: None
    )


def _play_on_ray(
    format: str,
    teams: list[_core.Team],
    pairs: list[Pair],
    battles: int,
    seed: int,
    policy: str,
    report: Callable[[int], object],
) -> list[Counts]:
    try:
        import ray
    except ImportError as error:
        raise ImportError('backend="ray" needs the extra pokeround[ray]') from error
    if not ray.is_initialized():
        raise Error("call ray.init() first, with an address to join a cluster")
    # Ray runs a task again if its worker dies, and the seed gives the same result.
    play = ray.remote(_play_share).options(num_cpus=1, max_retries=5)
    pool = ray.put(teams)
    size = max(1, _BATTLES_PER_TASK // battles) if policy == "random" else 1
    starts = iter(range(0, len(pairs), size))
    window = 4 * max(2, int(ray.cluster_resources().get("CPU", 0)))
    running: dict[Any, int] = {}
    shares: dict[int, list[Counts]] = {}
    ended = 0
    try:
        while True:
            for start in itertools.islice(starts, window - len(running)):
                share = pairs[start : start + size]
                running[play.remote(format, pool, share, battles, seed, policy)] = start
            if not running:
                return [counts for start in sorted(shares) for counts in shares[start]]
            for task in ray.wait(list(running), timeout=0.2)[0]:
                shares[running.pop(task)] = result = ray.get(task)
                ended += len(result) * battles
                report(ended)
    finally:
        for task in running:
            ray.cancel(task)


def matchups(
    teams: Pool,
    format: str,
    *,
    battles: int = 1000,
    policy: str = "random",
    seed: int = 1,
    threads: int = 0,
    backend: Literal["threads", "ray"] = "threads",
    progress: bool | Callable[[int, int], object] | None = None,
) -> Matchups:
    """Plays `battles` battles for each pair of `teams`.

    Random choices say little of real play. `policy="search"` plays well, at about
    30 battles a second on a core.
    With `backend="ray"` it runs on the cluster of `ray.init()`, and gives the same
    numbers. `progress` shows a bar (by default, on a terminal), or is called with
    the battles ended and their total.
    """
    if backend not in ("threads", "ray"):
        raise Error(f'the backend is "threads" or "ray", not {backend!r}')
    battles, seed, threads = (
        whole("battles", battles, 1),
        seed_of(seed),
        threads_of(threads),
    )
    names, pool = read_pool(format, teams)
    if len(pool) < 2:
        raise Error(f"matchups need at least 2 teams, not {len(pool)}")
    pairs = list(itertools.combinations(range(len(pool)), 2))
    total = len(pairs) * battles
    hidden = None if progress is None else progress is not True
    with tqdm(total=total, unit="battle", unit_scale=True, disable=hidden) as bar:

        def report(ended: int) -> None:
            bar.update(max(0, ended - bar.n))
            if callable(progress):
                progress(ended, total)

        if backend == "ray":
            counts = _play_on_ray(format, pool, pairs, battles, seed, policy, report)
        else:
            counts = _core.play_pairs(
                format, pool, pairs, battles, seed, threads, policy, report
            )
            report(total)
    return Matchups(names, counts, policy)
