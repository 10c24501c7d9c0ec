"""Where batch work runs: here, on all of this machine's cores, or on a cluster that the user names."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import contextmanager

from hubalign.jobs.parallel import InlineExecutor, ordered_map
from hubalign.model import HubalignError

__all__ = ["executor", "ordered_map"]

_PATIENCE = 30  # seconds to wait for a cluster that is starting up


@contextmanager
def executor(scheduler: str | None = None, large: bool = True) -> Iterator[Executor]:
    """A small job is done before other processes could start, so it runs here."""
    if scheduler:
        with _cluster(scheduler) as cluster:
            yield cluster
    elif not large or cores() == 1:
        yield InlineExecutor()
    else:
        from concurrent.futures import ProcessPoolExecutor

        pool = ProcessPoolExecutor(min(cores(), 32), multiprocessing.get_context("spawn"), _start_worker)
        try:
            yield pool
        except BrokenExecutor as error:
            raise HubalignError("A worker process was killed, perhaps for lack of memory. Run this again.") from error
        finally:
            pool.shutdown(cancel_futures=True)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def follow_parent() -> None:
    """For a child process: leave Ctrl+C to the parent, and end when the parent does, however it does."""

    def end() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end, daemon=True).start()


def _start_worker() -> None:
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[name] = "1"  # each core has a process already
    follow_parent()


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise HubalignError('--scheduler needs its extra. In hubalign\'s folder: pip install ".[cluster]"') from error
    try:
        client = Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise HubalignError(f"{address}: no Dask scheduler answers there ({error})") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError as error:
            raise HubalignError(f"{address}: the scheduler has no workers. Start some with `dask worker`.") from error
        try:
            yield client.get_executor(pure=False)
        except (CancelledError, KilledWorker, OSError) as error:
            raise HubalignError(f"{address}: the cluster gave up the work ({error}). Run this again.") from error
