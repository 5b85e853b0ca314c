import asyncio
import itertools

import pytest

from grading_app.endpoint import run_each
from grading_app.errors import EndpointError, InputError


def test_an_endless_iterator_is_taken_lazily_and_jobs_in_flight_finish_after_an_error():
    jobs, done = itertools.count(), []

    async def work(job):
        await asyncio.sleep(0 if job == 2 else 0.01)
        if job == 2:
            raise EndpointError("No credit.")
        done.append(job)

    with pytest.raises(EndpointError):
        asyncio.run(run_each(jobs, work, concurrency=4))
    assert (sorted(done), next(jobs)) == ([0, 1, 3], 4)


@pytest.mark.parametrize("concurrency", [0, 100_000])
def test_concurrency_has_limits(concurrency):
    with pytest.raises(InputError, match="1 to 256"):
        asyncio.run(run_each([], asyncio.sleep, concurrency=concurrency))
