"""Using all cores, with a progress bar where someone is watching."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from threading import Thread
from typing import TYPE_CHECKING, NoReturn, TypeVar

from editor.game.errors import InputError

if TYPE_CHECKING:
    from tqdm import tqdm

Item = TypeVar("Item")
Result = TypeVar("Result")
_WORTH_STARTING_PROCESSES = 8


def progress_bar(total: int) -> "tqdm[NoReturn]":
    """On stderr, and only if that is a terminal."""
    from tqdm import tqdm

    return tqdm(total=total, unit="level", leave=False, disable=None if total > 1 else True)


def _follow_parent() -> None:
    def exit_with_it() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=exit_with_it, daemon=True).start()


@contextmanager
def in_parallel(
    task: Callable[[Item], Result], items: Sequence[Item]
) -> Iterator[Iterator[Result]]:
    """The results in order."""
    if len(items) < _WORTH_STARTING_PROCESSES:
        yield map(task, items)
        return
    pool = ProcessPoolExecutor(
        mp_context=multiprocessing.get_context("spawn"), initializer=_follow_parent
    )
    try:
        yield pool.map(task, items, chunksize=1 + min(7, len(items) // 200))
    except BrokenProcessPool:
        raise InputError("a worker process was killed, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)
