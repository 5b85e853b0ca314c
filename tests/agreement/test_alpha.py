from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grading_app.agreement import fleiss_kappa, krippendorff_alpha
from grading_app.errors import InputError

OBSERVERS = ("123321412...", "1233224125.3", ".3332342251.", "12332441251.")
UNITS = [[None if value == "." else int(value) for value in unit] for unit in zip(*OBSERVERS, strict=True)]


@pytest.mark.parametrize(
    ("level", "published"), [("nominal", 0.743), ("ordinal", 0.815), ("interval", 0.849), ("ratio", 0.797)]
)
def test_krippendorff_2011(level, published):
    alpha = krippendorff_alpha(UNITS, level=level)
    assert alpha.value == pytest.approx(published, abs=5e-4)
    assert alpha.n == 11


@given(st.lists(st.lists(st.sampled_from([0, 1, 2.5, 7]), min_size=2, max_size=5), min_size=1, max_size=8))
def test_interval_alpha_follows_its_definition(units):
    def disagreement(values):
        return sum((a - b) ** 2 for a, b in permutations(values, 2)) / (len(values) - 1)

    overall = disagreement([value for unit in units for value in unit])
    expected = pytest.approx(1 - sum(map(disagreement, units)) / overall, abs=1e-9) if overall else None
    assert krippendorff_alpha(units, level="interval").value == expected


def test_every_kind_of_table_gives_the_same():
    frame = pd.DataFrame(UNITS)
    ragged = [[value for value in unit if value] for unit in UNITS]
    tables = (frame, frame.astype("Int64"), frame.astype("category"), frame.to_numpy(), ragged, pd.Series(ragged))
    assert {krippendorff_alpha(table, level="ordinal") for table in tables} == {
        krippendorff_alpha(UNITS, level="ordinal")
    }


def test_named_levels_take_their_order_from_the_scale():
    scale = ["worst", "bad", "fair", "good", "best"]
    named = [[value and scale[value - 1] for value in unit] for unit in UNITS]
    assert krippendorff_alpha(named, level="ordinal", scale=scale) == krippendorff_alpha(UNITS, level="ordinal")
    with pytest.raises(InputError, match="order"):
        krippendorff_alpha(named, level="ordinal")


def test_a_lone_grade_changes_nothing():
    assert krippendorff_alpha([*UNITS, [9]]) == krippendorff_alpha(UNITS)


def test_fleiss_follows_its_definition():
    ratings = np.random.default_rng(0).choice(3, (30, 4), p=[0.6, 0.3, 0.1])
    observed = np.mean([a == b for row in ratings for a, b in permutations(row, 2)])
    chance = ((np.bincount(ratings.ravel()) / ratings.size) ** 2).sum()
    assert fleiss_kappa(ratings).value == pytest.approx((observed - chance) / (1 - chance))


def test_fleiss_needs_equal_numbers_of_grades():
    assert "Krippendorff" in fleiss_kappa(UNITS).missing


@pytest.mark.parametrize(
    ("ratings", "level", "cause"),
    [
        ([1, 2, 3], "nominal", "not a table"),
        (["ab", "cd"], "nominal", "not a table"),
        ({"ann": [1, 2], "bo": [1, 2]}, "nominal", "not a table"),
        ([[-1, 2]], "ratio", "0 or more"),
        ([[1, 2]], "circular", "no level"),
        ([[value, value] for value in range(21)], "interval", "limit is 20"),
    ],
)
def test_bad_input_is_refused(ratings, level, cause):
    with pytest.raises(InputError, match=cause):
        krippendorff_alpha(ratings, level=level)
