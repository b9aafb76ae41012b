"""A Hessian or a Gram matrix, ready to be solved with."""

from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
from scipy.linalg import blas, lapack

from ..maths.checks import Array
from .sampling import patternless

ROUTINES = {
    "d": (lapack.dpotrf, lapack.dpocon, blas.dtrsv),
    "f": (lapack.spotrf, lapack.spocon, blas.strsv),
}


class Guide(Protocol):
    """A Hessian, or a model of one."""

    def solve(self, gradient: Array) -> Array:
        """Its inverse times a gradient, in the gradient's shape."""


class Guess(NamedTuple):
    """A theta that nothing has checked yet, and perhaps a Hessian near it."""

    theta: Array
    guide: Guide | None = None


class Diagonal:
    """A Hessian as it would be if the columns were uncorrelated: cheap at any width.

    Centring the columns matters: it unties each weight from the intercept.
    """

    def __init__(self, means: Array, diagonal: Array, dtype: type) -> None:
        self.means: Array = means.astype(dtype)
        self.means[0] = 0
        self.inverse: Array = (1 / np.maximum(diagonal, np.finfo(dtype).tiny)).astype(dtype)

    def solve(self, gradient: Array) -> Array:
        """The inverse of this Hessian times a gradient."""
        step = self.means * -gradient[0]
        step += gradient
        step *= self.inverse
        step[:1] -= self.means.T @ step
        return step


class Factor:
    """The Cholesky factor of a Hessian scaled to a unit diagonal. It overwrites the Hessian."""

    is_damped = False

    def __init__(self, H: Array, floor: float = 0) -> None:
        self.diagonal = H.diagonal().astype(float) + np.finfo(H.dtype).tiny
        self.scale = self.diagonal**-0.5
        scale = self.scale.astype(H.dtype, copy=False)
        H *= scale
        H *= scale[:, None]
        if floor:
            H.reshape(-1)[:: len(H) + 1] += floor
        cholesky, self._condition, self._triangular_solve = ROUTINES[H.dtype.char]
        self.lower, failed = cholesky(H.T, lower=True, overwrite_a=True, clean=False)
        self.least_pivot = 0.0 if failed else float(self.lower.diagonal().min()) ** 2

    @cached_property
    def least_eigenvalue(self) -> float:
        """An estimate of the scaled Hessian's smallest eigenvalue; 0 if it has no factor."""
        if not self.least_pivot > 0:
            return 0.0
        return float(self._condition(self.lower, 1.0, uplo="L")[0])

    def note_added(self, added: Array) -> None:
        """Given what was added to the diagonal, in theta's shape, see if it rules any direction."""
        if not added.any():
            return
        # Power iteration, for the largest share of a direction's curvature.
        direction = patternless(added.size).reshape(added.shape)
        with np.errstate(over="ignore", invalid="ignore"):  # where no curvature is left
            for _ in range(3):
                last, direction = direction, self.solve(added * direction)
            self.is_damped = not np.vdot(added, direction**2) <= np.vdot(added, last**2) / 4

    def solve(self, gradient: Array) -> Array:
        """The inverse of the Hessian times a gradient, in the gradient's shape."""
        half = self._triangular_solve(self.lower, gradient.T.ravel() * self.scale, lower=True)
        solved = self._triangular_solve(self.lower, half, lower=True, trans=1)
        step = (solved * self.scale).reshape(gradient.shape[::-1])
        # Rounding must not move all classes together: the pinned Hessian would never undo it.
        return (step - step.sum(axis=0) / len(step) if len(step) > 1 else step).T

    def solve_each(self, columns: Array) -> Array:
        """The inverse times each column on its own."""
        return np.hstack([self.solve(column[:, None]) for column in columns.T])

    def inverse_root(self) -> Array:
        """The matrix R for which R @ R.T is the inverse of the Hessian."""
        return self.scale[:, None] * np.tril(lapack.dtrtri(self.lower, lower=True)[0]).T
