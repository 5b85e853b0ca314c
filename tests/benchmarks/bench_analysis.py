"""How long `analyse` takes on simulated studies. Run it as `python -m tests.benchmarks.bench_analysis`."""

import time
from itertools import combinations

import numpy as np

from grading_app.analysis import analyse
from grading_app.model import Case, Criterion, Level, Rubric, Tables
from tests.support.analysis_rows import OUTCOMES, case, outputs, passes, vote
from tests.support.tables import PASS_FAIL, PREFERENCE, make_tables


def large(systems: int, rubric: Rubric) -> Tables:
    """100,000 outputs, 100,000 passes and 5,000 human grades."""
    random, cases = np.random.default_rng(0), 100_000 // systems
    names = [f"s{n}" for n in range(systems)]
    items = list(combinations(names, 2 if rubric is PREFERENCE else 1))
    values = OUTCOMES if rubric is PREFERENCE else ("fail", "pass")
    grades = []
    for place, drawn in enumerate(random.choice(cases * len(items), 50_000, replace=False).tolist()):
        n, item = drawn // len(items), items[drawn % len(items)]
        one, other = (values[at] for at in random.integers(len(values), size=2))
        grades += passes(n, item, one, other if place % 3 else one) + [vote(n, item, one)] * (place < 5_000)
    described = [Case(case(n), "x" * (n % 97), metadata={"topic": str(n % 8)}) for n in range(cases)]
    texts = outputs(names, cases, length=lambda n, system: int(random.integers(20, 200)))
    return make_tables(texts, grades, rubric=rubric, cases=described)


def many_criteria() -> Tables:
    """The shape of HANNA: 11 systems, 96 cases, 6 criteria of 5 levels, and 3 raters."""
    random, systems = np.random.default_rng(0), "abcdefghijk"
    rubric = Rubric("six", tuple(Criterion(name, "?", tuple(map(Level, "12345"))) for name in "uvwxyz"))
    grades = [
        vote(n, system, str(random.integers(1, 6)), criterion=criterion.name, grader="")
        for n in range(96)
        for system in systems
        for criterion in rubric.criteria * 3
    ]
    return make_tables(outputs(systems, 96), grades, rubric=rubric)


STUDIES = {
    "2 systems, pairwise": lambda: large(2, PREFERENCE),
    "20 systems, pairwise": lambda: large(20, PREFERENCE),
    "2 systems, pass/fail": lambda: large(2, PASS_FAIL),
    "20 systems, pass/fail": lambda: large(20, PASS_FAIL),
    "11 systems, 6 criteria": many_criteria,
}


def main() -> None:
    for name, build in STUDIES.items():
        tables, times = build(), []
        for _ in range(3):
            start = time.process_time()
            analyse(tables)
            times.append(time.process_time() - start)
        print(f"{name}: {min(times):.2f} s of CPU, best of 3 (first {times[0]:.2f} s)")


if __name__ == "__main__":
    main()
