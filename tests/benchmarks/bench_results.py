"""How long the Results page takes on 100,000 simulated outputs, from asking for it to its last button.

python -m tests.benchmarks.bench_results [OUTPUTS]
"""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
import psutil

from grading_app import add_grades
from tests.support.browser import chromium
from tests.support.server import ServedStudy, Server
from tests.support.studies import write_outputs

LABELLED, LOADS = 200, 5


def grades(cases, systems):
    """A judge's two passes on every item, and a rater's grade on the first few."""
    draw, paired = random.Random(1), len(systems) == 2
    values = ("first", "second") if paired else ("pass", "fail")
    for n in range(cases):
        graders = [("judge", "j", systems, "up"), ("judge", "j", systems[::-1], "down")]
        for kind, name, shown, order in graders + [("human", "", systems, "")] * (n < LABELLED):
            row = {"case_id": f"c{n}", "system": shown[0], "grader": name, "kind": kind, "criterion": "overall"}
            yield row | {"grade": draw.choice(values)} | ({"versus": shown[1]} if paired else {"order": order})


def main():
    outputs = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(600_000)
        page.request.get(server.link)
        process = psutil.Process(server.process.pid)
        for systems in (("red", "blue"), ("red",)):
            cases = outputs // len(systems)
            file = write_outputs(Path(folder, "outputs.jsonl"), cases=cases, systems=systems)
            study = ServedStudy.new(server, "-".join(systems), file)
            add_grades(study.name, pd.DataFrame(grades(cases, systems)), random_sample=True, db=server.db)
            waits, work = [], []
            for _ in range(1 + LOADS):
                start, used = time.perf_counter(), sum(process.cpu_times()[:2])
                page.goto(f"{server.origin}/results?study={study.handle}")
                page.get_by_role("button", name="Sheet").wait_for()
                waits.append(time.perf_counter() - start)
                work.append(sum(process.cpu_times()[:2]) - used)
            print(
                f"{len(systems)} system(s): first load {waits[0]:.1f} s ({work[0]:.1f} s of the server's CPU); "
                f"then a median of {statistics.median(waits[1:]):.2f} s ({statistics.median(work[1:]):.2f} s)",
                flush=True,
            )


if __name__ == "__main__":
    main()
