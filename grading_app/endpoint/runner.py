"""Works through any number of jobs, a few at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from grading_app.endpoint.client import Stopped
from grading_app.errors import InputError

MAX_CONCURRENCY = 256

Job = TypeVar("Job")


async def run_each(jobs: Iterable[Job], work: Callable[[Job], Awaitable[None]], *, concurrency: int) -> None:
    """Takes a job only when there is room for it, so `jobs` can be a generator of millions.

    After an error or `Stopped` no job is started. Those in flight are paid for, so they finish first.
    """
    if not 1 <= concurrency <= MAX_CONCURRENCY:
        raise InputError(f"The concurrency is {concurrency}. Give a number from 1 to {MAX_CONCURRENCY}.")
    waiting = iter(jobs)
    ended = False

    async def worker() -> None:
        nonlocal ended
        try:
            for job in () if ended else waiting:
                await work(job)
                if ended:
                    return
        except Stopped:
            pass
        finally:
            ended = True

    for outcome in await asyncio.gather(*(worker() for _ in range(concurrency)), return_exceptions=True):
        if outcome is not None:
            raise outcome
