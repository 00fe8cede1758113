"""Runs tasks in this process, in several, or on a Dask cluster. The results are the same."""

import logging
import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import Any, TypeVar
from weakref import WeakSet

from rrl.errors import RrlError
from rrl.settings import check_number

MOST_JOBS = 1024
SECONDS_TO_CONNECT = 10
Result = TypeVar("Result")


class WorkerKilledError(RrlError):
    pass


class Workers:
    """Use it in a `with`. `cluster` is the address of a Dask scheduler."""

    def __init__(self, jobs: int = 1, cluster: str | None = None) -> None:
        self.count: int = check_number("--jobs", jobs, int, 1, MOST_JOBS)
        if cluster is not None and self.count > 1:
            raise RrlError("--cluster uses all of its workers, so leave --jobs out")
        self._address, self._stack = cluster, ExitStack()
        self._under_way: WeakSet[Any] = WeakSet()
        self._backend: dict[str, Any] = {}
        self._has_begun = False
        if self.count > 1:
            self._backend = {"backend": "loky", "inner_max_num_threads": 1}
            self._backend |= {"initializer": _serve, "initargs": (os.getpid(),)}

    @property
    def are_elsewhere(self) -> bool:
        return bool(self._backend)

    def __enter__(self) -> "Workers":
        if self._address is not None:
            client = self._stack.enter_context(_connected(self._address))
            self.count, self._backend = max(2, sum(client.nthreads().values())), {"backend": "dask"}
        return self

    def __exit__(self, *_: object) -> None:
        """Gives up any tasks that are still under way."""
        with warnings.catch_warnings(action="ignore", category=UserWarning), self._stack:
            for results in [*self._under_way]:
                results.close()

    def map(
        self, function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]]
    ) -> Iterator[Result]:
        """`function(*task)` for each task, in order. Other processes begin on them at once.

        The function must be a module's own, and the tasks picklable; see `Parcel` for models.
        """
        if not self.are_elsewhere:
            return (function(*task) for task in tasks)
        import joblib

        starting = nullcontext() if self._has_begun else _ignoring_ctrl_c()
        self._has_begun = True
        with starting, joblib.parallel_config(n_jobs=self.count, **self._backend):
            pool = joblib.Parallel(
                return_as="generator", batch_size=1, pre_dispatch="2 * n_jobs", max_nbytes=None
            )
            results = pool(joblib.delayed(function)(*task) for task in tasks)
        self._under_way.add(results)
        return _reported(results)


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Processes that start meanwhile ignore it too, while they load and after."""
    with ExitStack() as later:
        if threading.current_thread() is threading.main_thread():
            later.callback(
                signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN)
            )
        yield


def _reported(results: Iterator[Result]) -> Iterator[Result]:
    from concurrent.futures import BrokenExecutor

    try:
        yield from results
    except BrokenExecutor:
        raise WorkerKilledError("a worker process was killed, perhaps for want of memory") from None


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise RrlError('--cluster needs Dask: pip install ".[cluster]" in rrl\'s folder') from None
    try:
        client: Any = Client(address, timeout=SECONDS_TO_CONNECT)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise RrlError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        if not client.nthreads():
            logging.getLogger("rrl").warning("%s has no worker yet; waiting for one", address)
            client.wait_for_workers(1)
        yield client


def _serve(parent: int) -> None:
    """Leaves Ctrl-C and notes to the parent, and ends when it does, even by kill -9."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    logging.getLogger("rrl").addHandler(logging.NullHandler())

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
