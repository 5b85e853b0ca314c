from grading_app.scoring import Bounds, unresolved_bounds
from tests.support.figures import run_examples


def test_the_example_runs():
    assert run_examples(unresolved_bounds)


def test_bounds_use_the_ends_of_the_scale():
    assert unresolved_bounds([3, None], scale=(1, 5)) == Bounds(2, 4, 2, 1)
    assert unresolved_bounds([None], scale=(1, 5)) == Bounds(1, 5, 1, 1)


def test_no_items_have_no_bounds():
    assert unresolved_bounds([]).missing
