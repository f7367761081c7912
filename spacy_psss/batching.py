"""Work through a stream in lists of bounded size, on one core or several, in flat memory."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from multiprocessing import current_process, parent_process
from threading import Event, Thread
from typing import Any, TypeVar

from .errors import PsssError

T = TypeVar("T")
Result = TypeVar("Result")

BATCH_TOKENS = 64_000
"""Enough to spread numpy's overhead, and few enough to stay in the processor's cache."""
BATCHES_IN_FLIGHT = 3
"""For each worker. The bound keeps memory flat however long the stream is."""
_MOST_ON_WINDOWS = 61


def batches(
    items: Iterable[T],
    most_items: float = 1000,
    *,
    full_size: int = BATCH_TOKENS,
    size_of: Callable[[Any], int] = len,
) -> Iterator[list[T]]:
    """A batch ends at `most_items`, or with the item that takes it to `full_size`.

    The defaults suit Docs. Unlike `spacy.util.minibatch_by_words`, it never reads ahead.
    """
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= full_size or len(batch) >= most_items:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def map_in_order(
    executor: Executor, workers: int, work: Callable[[T], Result], items: Iterable[T]
) -> Iterator[Result]:
    """Unlike `executor.map`, it reads only a few items ahead."""
    pending: deque[Future[Result]] = deque()
    for item in items:
        pending.append(executor.submit(work, item))
        if len(pending) >= BATCHES_IN_FLIGHT * workers:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


@contextmanager
def process_pool(workers: int) -> Iterator[Executor]:
    """Workers that end with their parent, and leave Ctrl-C to it."""
    from concurrent.futures import ProcessPoolExecutor

    if getattr(current_process(), "_inheriting", False):
        raise SystemExit(1)  # a new worker is running an unguarded script, and its parent says so
    workers = min(workers, _MOST_ON_WINDOWS) if os.name == "nt" else workers
    pool, is_over = ProcessPoolExecutor(workers, initializer=_end_with_parent), Event()
    try:
        _start(pool)
        watched = pool._processes, pool._result_queue, is_over  # type: ignore[attr-defined]
        Thread(target=_end_together, args=watched, daemon=True).start()
        yield pool
    except BrokenExecutor as error:
        raise PsssError("A worker process died. If memory ran out, use fewer processes.") from error
    finally:
        pool.shutdown(cancel_futures=True)
        is_over.set()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start(pool: Executor) -> None:
    try:
        pool.submit(int).result()
    except (BrokenExecutor, ConnectionError, EOFError):
        raise PsssError(
            "Worker processes could not start. In a script, put the work under "
            "`if __name__ == '__main__':`, or ask for one process."
        ) from None


def _end_together(workers: dict[int, Any], results: Any, is_over: Event) -> None:
    """If a worker dies halfway through sending a result, the pool waits for the rest for ever.
    Closing every writer of the pipe ends that wait."""
    while not is_over.wait(1):
        if any(worker.exitcode for worker in list(workers.values())):
            for worker in list(workers.values()):
                worker.kill()
            results._writer.close()
            return


def _end_with_parent() -> None:
    """A pool's workers would wait for ever after their parent was killed."""

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=wait, daemon=True).start()
