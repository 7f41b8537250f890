"""Runs work on threads. The work is done by other processes, so threads are enough."""

import os
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeVar

from checker.execute.run import allow_runners, stop_all_runners

Item = TypeVar("Item")
Done = TypeVar("Done")

CLEAN_UP_SECONDS = 0.5  # for workers to end after Ctrl-C; one that is still busy is left behind


def usable_cpus() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def parallel_map(work: Callable[[Item], Done], items: Sequence[Item], jobs: int) -> list[Done]:
    """Like map. An error or Ctrl-C ends every running program at once, and is then raised."""
    if jobs == 1 or len(items) <= 1:
        return [work(item) for item in items]
    waiting = deque(enumerate(items))
    results: dict[int, Done] = {}
    endings: queue.SimpleQueue[BaseException | None] = queue.SimpleQueue()
    lock = threading.Lock()

    def take() -> tuple[int, Item] | None:
        with lock:
            return waiting.popleft() if waiting else None

    def work_until_done() -> None:
        try:
            for index, item in iter(take, None):
                results[index] = work(item)
            endings.put(None)
        except BaseException as error:
            endings.put(error)

    # Python does not wait for a daemon when it exits, so a busy one cannot hold up a signal.
    workers = [threading.Thread(target=work_until_done, daemon=True) for _ in items[:jobs]]
    try:
        for worker in workers:
            worker.start()
        for _ in workers:
            if error := endings.get():
                raise error
    except BaseException as error:
        with lock:
            waiting.clear()
        _stop(workers, in_haste=isinstance(error, KeyboardInterrupt))
        raise
    return [results[index] for index in range(len(items))]


def _stop(workers: list[threading.Thread], in_haste: bool) -> None:
    """End the workers' programs and wait for the workers. After an error, the judge may go on."""
    stop_all_runners()
    deadline = time.monotonic() + CLEAN_UP_SECONDS
    for worker in filter(threading.Thread.is_alive, workers):
        worker.join(deadline - time.monotonic() if in_haste else None)
    if not in_haste:
        allow_runners()
