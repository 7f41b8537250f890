"""Runs work on threads. The work is done by other processes, so threads are enough."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import TypeVar

from checker.execute.run import stop_all_runners

Item = TypeVar("Item")
Done = TypeVar("Done")


def usable_cpus() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1


def parallel_map(work: Callable[[Item], Done], items: Sequence[Item], jobs: int) -> list[Done]:
    """Like map. An error or Ctrl-C ends every running program at once, and is then raised."""
    if jobs == 1 or len(items) <= 1:
        return [work(item) for item in items]
    with ThreadPoolExecutor(jobs) as pool:
        try:
            futures = [pool.submit(work, item) for item in items]
            for future in as_completed(futures):
                future.result()
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            stop_all_runners()
            raise
    return [future.result() for future in futures]
