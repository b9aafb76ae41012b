"""Share blocks of rows among the cores."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar, copy_context
from functools import cache, reduce
from operator import iadd
from typing import Any, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_THREADS = 8  # beyond this they queue for memory and for the interpreter

_helpers: ContextVar[tuple[ThreadPoolExecutor, int] | None] = ContextVar("helpers", default=None)
_blas_is_borrowed = threading.Lock()


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas").lib_controllers


@contextmanager
def own_threads() -> Iterator[None]:
    """Take over the threads that BLAS was allowed, for `each` to use.

    BLAS would share out only the products; a thread per block also shares the exponentials.
    """
    # The limit is global: if two fits set it, the second would restore the wrong count.
    if not _blas_is_borrowed.acquire(blocking=False):
        yield
        return
    allowed = {}
    try:
        for library in _blas():
            allowed[library] = library.num_threads
            library.set_num_threads(1)
        count = min(MOST_THREADS, *allowed.values()) if allowed else 1
        with ThreadPoolExecutor(count) as pool:
            token = _helpers.set((pool, count - 1))
            try:
                yield
            finally:
                _helpers.reset(token)
    finally:
        for library, count in allowed.items():
            library.set_num_threads(count)
        _blas_is_borrowed.release()


def threads_for(X: Any) -> AbstractContextManager[None]:
    """`own_threads`, unless X is too small to repay them."""
    return own_threads() if getattr(X, "size", np.inf) > 3000 else nullcontext()


def each(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """[function(item) for item in items], on several threads inside `own_threads`."""
    helpers = _helpers.get()
    if helpers is None or len(items) < 2:
        return [function(item) for item in items]
    pool, count = helpers
    results: dict[int, Result] = {}
    waiting = iter(range(len(items)))

    def work() -> None:
        _helpers.set(None)  # a nested call must not wait for the threads that run it
        for index in waiting:
            results[index] = function(items[index])

    jobs = [pool.submit(copy_context().run, work) for _ in range(count)]
    copy_context().run(work)
    for job in jobs:
        if not job.cancel():  # a thread that has not woken yet has nothing left to do
            job.result()
    return [results[index] for index in range(len(items))]


def total(function: Callable[[Item], Any], items: Sequence[Item], most: int = MOST_THREADS) -> Any:
    """The sum of function(item), added in an order that does not depend on the threads.

    The terms are added in place, so the function must return new arrays. No more than `most`
    partial sums are held.
    """
    if len(items) == 1:
        return function(items[0])
    count = min(most, MOST_THREADS, len(items))
    shares = [items[start::count] for start in range(count)]
    return reduce(iadd, each(lambda share: reduce(iadd, map(function, share)), shares))
