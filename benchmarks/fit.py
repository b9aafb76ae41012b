"""Time LogisticRegression.fit against its peers: python -m benchmarks.fit [CASE ...]

The measure is the time to come within a relative 1e-8 of the least objective. Each peer gets
the loosest tolerance that takes it there, and the better of one thread and all; lrlib gets its
defaults.
"""

import multiprocessing
import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from multiprocessing.pool import Pool
from statistics import geometric_mean
from time import perf_counter
from typing import Any, NamedTuple

from scipy import sparse
from threadpoolctl import threadpool_limits

from .fit_cases import CASES, USUAL, table_of
from .fit_peers import PEERS, applies, objective, optimum, with_lrlib

ACCURACY = 1e-8
TOLERANCES = [10.0**-power for power in range(-1, 13)]
LONGEST_RUN = 20  # seconds; once a peer has finished, the others get twice its time
START_UP = 1.5  # seconds allowed for a run beyond the fit itself
JITTER = 0.2  # seconds by which a run must pass its cap to end the search


class Timing(NamedTuple):
    """Seconds, or the cap that a run passed, or None if no tolerance reached the optimum."""

    seconds: float | None
    finished: bool = True
    tolerance: float = 0

    def __str__(self) -> str:
        if self.seconds is None:
            return "misses"
        return f"{'' if self.finished else '> '}{milliseconds(self.seconds)}"


def milliseconds(seconds: float) -> str:
    """Three digits or so."""
    return f"{seconds * 1000:.3g}" if seconds < 0.1 else f"{seconds * 1000:,.0f}"


def best_time(call: Callable[[], Any], budget: float = 0.5) -> float:
    """The least time of at least three calls, or of one that is slow."""
    times: list[float] = []
    while sum(times) < budget or (len(times) < 3 and sum(times) < 3 * budget):
        start = perf_counter()
        call()
        times.append(perf_counter() - start)
    return min(times)


def _prepare(case: str, peer: str) -> None:
    warnings.simplefilter("ignore")
    table_of(case)
    PEERS.get(peer, with_lrlib)(*CASES["tiny"].build(), None, 1e-4)  # pay for the imports


def _value_and_time(case: str, peer: str, tolerance: float) -> tuple[float, float]:
    data = (*table_of(case), CASES[case].l2)
    with threadpool_limits(1):
        start = perf_counter()
        theta = PEERS[peer](*data, tolerance)
        seconds = perf_counter() - start
    return objective(theta, *data), seconds


def _time(case: str, peer: str, tolerance: float, threads: int | None = None) -> float:
    data = (*table_of(case), CASES[case].l2)
    with threadpool_limits(threads):
        return best_time(lambda: PEERS.get(peer, with_lrlib)(*data, tolerance))


def _ours_and_optimum(case: str) -> tuple[float, float]:
    data = (*table_of(case), CASES[case].l2)
    theta = with_lrlib(*data, 0)
    return objective(theta, *data), optimum(theta, *data)


def _worker(case: str, peer: str) -> Pool:
    """A process of its own, which can be stopped, and whose threads disturb no other's."""
    pool = multiprocessing.Pool(1)
    pool.apply(_prepare, (case, peer))
    return pool


def time_peer(case: str, peer: str, least: float, cap: float) -> Timing:
    """Tighten the peer's tolerance until it reaches the optimum, and time it there."""
    with _worker(case, peer) as worker:
        for tolerance in TOLERANCES:
            try:
                run = worker.apply_async(_value_and_time, (case, peer, tolerance))
                value, seconds = run.get(cap + START_UP)
            except multiprocessing.TimeoutError:
                return Timing(cap, finished=False)
            if value <= least * (1 + ACCURACY):
                # A peer's thread pools can hinder each other, so it gets its better setting.
                for threads in (None, 1) if seconds < 2 else (None,):
                    seconds = min(seconds, worker.apply(_time, (case, peer, tolerance, threads)))
                return Timing(seconds, tolerance=tolerance)
            if seconds > cap + JITTER:  # a tighter tolerance can only take longer
                return Timing(cap, finished=False)
    return Timing(None)


def time_in_turns(case: str, peer: str, tolerance: float) -> tuple[float, float]:
    """lrlib's least time and the peer's, when they take turns."""
    ours, theirs = [], []
    with _worker(case, "lrlib") as our_worker, _worker(case, peer) as their_worker:
        for threads in (None, 1, None, 1):
            ours.append(our_worker.apply(_time, (case, "lrlib", 0)))
            theirs.append(their_worker.apply(_time, (case, peer, tolerance, threads)))
    return min(ours), min(theirs)


def run_case(case: str) -> tuple[list[str], float]:
    """A row of the table, and the best peer's time over ours."""
    (X, y), l2 = table_of(case), CASES[case].l2
    with _worker(case, "lrlib") as worker:
        seconds = worker.apply(_time, (case, "lrlib", 0))
        ours, least = worker.apply(_ours_and_optimum, (case,))
    if not ours <= least * (1 + ACCURACY):
        raise SystemExit(f"lrlib misses the optimum of {case}: {ours!r} against {least!r}.")
    best, timings = Timing(LONGEST_RUN, finished=False), {}
    for peer in PEERS:
        if applies(peer, X, y, l2):
            cap = min(2 * (best.seconds or 0), LONGEST_RUN)
            timing = timings[peer] = time_peer(case, peer, least, cap)
            if timing.seconds and timing.finished and timing < best:
                best = timing
    # A shared machine's speed drifts, so the two times of the ratio are taken side by side.
    if best.finished and (best.seconds or 0) < 1:
        peer = next(peer for peer, timing in timings.items() if timing is best)
        seconds, theirs = time_in_turns(case, peer, best.tolerance)
        best = timings[peer] = Timing(theirs)
    ratio = (best.seconds or 0) / seconds
    size = f"{X.shape[0]:,} x {X.shape[1]:,}{', sparse' * sparse.issparse(X)}"
    shape = [size, str(y.max() + 1), str(l2 or "none")]
    times = [milliseconds(seconds), *(str(timings.get(peer, "-")) for peer in PEERS)]
    return [case, *shape, *times, f"**{'' if best.finished else '> '}{ratio:.1f}**"], ratio


def print_row(cells: Sequence[str], is_header: bool = False) -> None:
    """One line of a Markdown table."""
    print(f"| {' | '.join(cells)} |", flush=True)
    if is_header:
        print("|---" * len(cells) + "|")


def main(cases: Sequence[str] = ()) -> None:
    """Print the times in milliseconds, and the best peer's over lrlib's."""
    if unknown := set(cases) - set(CASES):
        raise SystemExit(f"No case {sorted(unknown)[0]!r}. Choose from: {', '.join(CASES)}.")
    header = ["Case", "Rows x columns", "Classes", "l2", "lrlib", *PEERS, "Ratio"]
    print_row(header, is_header=True)
    for module in ("glum", "statsmodels.api", "lrlib.estimators.logistic"):
        with suppress(ImportError):
            import_module(module)  # once, for all the workers that are forked
    ratios = []
    for case in cases or USUAL:
        cells, ratio = run_case(case)
        print_row(cells)
        ratios.append(ratio)
    print(
        f"\nGeometric mean of the ratios: {geometric_mean(ratios):.1f}. Least: {min(ratios):.1f}."
    )


if __name__ == "__main__":
    main(sys.argv[1:])
