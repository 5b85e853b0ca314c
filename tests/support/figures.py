"""Helpers for the tests of intervals, agreement and scoring."""

import doctest
import json

import numpy as np


def numbers(estimate):
    return estimate.value, estimate.low, estimate.high


def pairs_of(table):
    """Two columns of grades with the given table of counts."""
    counts = np.array(table)
    return np.divmod(np.repeat(np.arange(counts.size), counts.ravel()), len(counts))


def textbook(public_data):
    return json.loads((public_data / "textbook-values.json").read_text(encoding="utf-8"))


def run_examples(function):
    """The number of examples in a function's docstring, all of which must give what they say."""
    (examples,) = doctest.DocTestFinder(exclude_empty=False).find(function)
    result = doctest.DocTestRunner(verbose=False).run(examples)
    assert not result.failed
    return result.attempted
