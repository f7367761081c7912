"""A Dask cluster as an executor that fails quickly and clearly."""

import logging
import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import spacy

from ..errors import PsssError, needs_extra

WAIT_SECONDS = 10
"""For the scheduler to answer, and for a worker to join a cluster that has none."""
POLL_SECONDS = 1
PACKAGE = Path(__file__).parents[1]
COUNTING_FOLDERS = ("annotate", "english", "lexicon", "training", "wordnet", "data")
SAME_VERSION = "Install the same version of spacy-psss, and of spaCy, on every worker."


@contextmanager
def cluster_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor, and how many shards the cluster can work on at once."""
    with needs_extra("dask"):
        from distributed import Client, KilledWorker
    with _without_dasks_log():
        try:
            client = Client(address, timeout=WAIT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise PsssError(f"No Dask scheduler answers at {address}: {error}") from error
        with client:
            cluster = Cluster(client, address)
            try:
                yield cluster, max(cluster.check(), 2)
            except KilledWorker as error:
                raise PsssError(
                    "Dask workers keep dying on one shard of reviews. Their log will say why."
                ) from error
            except CancelledError as error:
                raise cluster.lost() from error


class Cluster(Executor):
    """Runs work only on workers with this very package, and watches the cluster while it waits."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._checked: set[str] = set()

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **_: Any) -> Any:
        if self._client.status != "running":
            raise self.lost()
        future = self._client.submit(_run, package_version(), work, *arguments, pure=False)
        return Watched(future, self)

    def check(self) -> int:
        """Wait a little for a worker, look at any new ones, and return their threads."""
        deadline = time.monotonic() + WAIT_SECONDS
        while not (threads := self._ask("nthreads")):
            if time.monotonic() > deadline:
                raise PsssError(
                    f"The Dask cluster at {self._address} has no worker. "
                    f"Start one with: dask worker {self._address}"
                )
            time.sleep(POLL_SECONDS)

        def version() -> str:  # nested, so that it reaches a worker that lacks the package
            try:
                from spacy_psss.training.cluster import package_version
            except ImportError:
                return "no spacy-psss, or an older one"
            return package_version()

        if new := [worker for worker in threads if worker not in self._checked]:
            for worker, found in self._ask("run", version, workers=new, on_error="ignore").items():
                _check_version(f"The Dask worker {worker}", found, package_version())
            self._checked.update(new)
        return sum(threads.values())

    def lost(self) -> PsssError:
        return PsssError(f"The Dask scheduler at {self._address} has stopped. Nothing was saved.")

    def _ask(self, method: str, *arguments: Any, **options: Any) -> dict[str, Any]:
        if self._client.status != "running":
            raise self.lost()
        try:
            return getattr(self._client, method)(*arguments, **options)
        except (OSError, AttributeError) as error:  # the client forgets a lost scheduler
            raise self.lost() from error


class Watched:
    """A future that does not wait for ever."""

    def __init__(self, future: Any, cluster: Cluster) -> None:
        self._future, self._cluster = future, cluster

    def result(self) -> Any:
        while True:
            try:
                return self._future.result(timeout=POLL_SECONDS)
            except TimeoutError:
                self._cluster.check()
            except PsssError:
                raise
            except Exception:
                self._cluster.check()  # it may name the cause
                raise


@cache
def package_version() -> str:
    """A digest of the code and data that count, since many checkouts share a version number."""
    digest = 0
    for folder in COUNTING_FOLDERS:
        for path in sorted((PACKAGE / folder).rglob("*"), key=Path.as_posix):
            if path.suffix in (".py", ".npz"):
                digest = zlib.crc32(path.read_bytes().replace(b"\r\n", b"\n"), digest)
    minor = ".".join(spacy.__version__.split(".")[:2])
    return f"build {digest:08x} of spacy-psss with spaCy {minor}"


def _run(expected: str, work: Callable[..., Any], *arguments: Any) -> Any:
    """A worker may join after the others were checked."""
    _check_version("A Dask worker", package_version(), expected)
    return work(*arguments)


def _check_version(worker: str, found: str, expected: str) -> None:
    if found != expected:
        raise PsssError(f"{worker} has {found}, and this run has {expected}. {SAME_VERSION}")


@contextmanager
def _without_dasks_log() -> Iterator[None]:
    """It prints tracebacks for the faults that are reported here in one line."""
    loggers = [logging.getLogger(name) for name in ("distributed", "distributed.client")]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)
