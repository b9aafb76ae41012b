"""Time what surrounds a fit, and how a fit scales: python -m benchmarks.fit_uses"""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import statsmodels.api as sm

from lrlib import LogisticRegression, regularization_path
from lrlib.maths.checks import Array

from .fit import ACCURACY, TOLERANCES, best_time, milliseconds, print_row
from .fit_cases import bundled, simulated
from .fit_peers import objective, sklearn_model, theta_of

PENALTIES = np.geomspace(1e4, 1e-2, 20).tolist()
Call = Callable[[], Any]


def sklearn_path(X: Array, y: Array, solver: str, tolerance: float) -> list[Array]:
    """scikit-learn's theta for each penalty, each fit starting from the last."""
    model = sklearn_model(1, solver=solver, tol=tolerance, warm_start=True)
    return [theta_of(model.set_params(C=1 / l2).fit(X, y)) for l2 in PENALTIES]


def accurate_paths(X: Array, y: Array) -> Iterator[Call]:
    """Each solver's path, at the loosest tolerance that matches lrlib's at every penalty."""

    def values(thetas: list[Array]) -> Array:
        return np.array([objective(t, X, y, l2) for t, l2 in zip(thetas, PENALTIES, strict=True)])

    limits = (1 + ACCURACY) * values(list(map(theta_of, regularization_path(X, y, PENALTIES))))
    for solver in ("newton-cholesky", "lbfgs"):
        calls = (partial(sklearn_path, X, y, solver, tolerance) for tolerance in TOLERANCES[3:])
        if call := next((call for call in calls if np.all(values(call()) <= limits)), None):
            yield call


def comparisons(X: Array, y: Array) -> Iterator[tuple[str, Call, list[Call]]]:
    """A task, lrlib's way to do it, and the peers' ways."""
    ours, peer = LogisticRegression().fit(X, y), sklearn_model(None).fit(X, y)
    for method in ("predict", "predict_proba"):
        yield method, partial(getattr(ours, method), X), [partial(getattr(peer, method), X)]
    model = sm.Logit if y.max() == 1 else sm.MNLogit
    yield (
        "fit and summary",
        lambda: str(LogisticRegression().fit(X, y).summary()),
        [lambda: str(model(y, sm.add_constant(X)).fit(disp=False).summary())],
    )
    if y.max() == 1:
        path = partial(regularization_path, X, y, PENALTIES)
        yield f"path of {len(PENALTIES)} penalties", path, list(accurate_paths(X, y))


def print_scaling() -> None:
    """Time against rows, and the cost of separated data."""
    X, y = simulated(1_000_000, 50)
    tenth, whole = (
        best_time(partial(LogisticRegression().fit, X[:rows], y[:rows]))
        for rows in (100_000, 1_000_000)
    )
    print(f"- 1,000,000 x 50 takes {whole / tenth:.1f} times as long as 100,000 x 50.")
    X, y = X[:200_000].copy(), y[:200_000]
    complete = best_time(partial(LogisticRegression().fit, X, X.sum(axis=1) > 0))
    X[:, 0] = y * (X[:, 0] > 3)
    partial_time = best_time(partial(LogisticRegression().fit, X, y))
    print(
        f"- Separated data of 200,000 x 50 is diagnosed and fitted in {complete:.2f} s "
        f"(complete) or {partial_time:.2f} s (partial)."
    )
    for name, target in [("optdigits", None), ("adult", "marital_status")]:
        X, y = bundled(name, target)
        seconds = best_time(partial(LogisticRegression().fit, X, y))
        print(f"- {name} with {y.max() + 1} classes, also separated, takes {seconds:.2f} s.")


def main() -> None:
    """Print the times in milliseconds, and the best peer's over lrlib's."""
    print_row(["Task", "Rows x columns", "Classes", "lrlib", "Best peer", "Ratio"], is_header=True)
    with warnings.catch_warnings(action="ignore"):
        for rows, columns, classes in [(200, 5, 2), (100_000, 30, 2), (20_000, 20, 5)]:
            for task, ours, peers in comparisons(*simulated(rows, columns, "correlated", classes)):
                mine, best = best_time(ours, 0.3), min(best_time(peer, 0.3) for peer in peers)
                times = [milliseconds(mine), milliseconds(best), f"**{best / mine:.1f}**"]
                print_row([task, f"{rows:,} x {columns}", str(classes), *times])
        print()
        print_scaling()


if __name__ == "__main__":
    main()
