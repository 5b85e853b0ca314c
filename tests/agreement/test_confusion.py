import numpy as np
import pytest
from sklearn.metrics import precision_recall_fscore_support

from grading_app.agreement import confusion_matrix, precision_recall


def test_rows_are_labels_in_the_order_of_the_scale():
    confusion = confusion_matrix(["low", "low", "high", None], ["high", "high", "high", "low"], scale=["low", "high"])
    assert confusion.counts == ((0, 2), (0, 1))


def test_no_items_and_one_level():
    assert confusion_matrix([], [], scale=["a", "b"]).counts == ((0, 0), (0, 0))
    assert confusion_matrix(["a", "a"], ["a", "a"]).counts == ((2,),)


def test_scikit_learn_gives_the_same_precision_and_recall():
    labels, judged = np.random.default_rng(0).integers(4, size=(2, 60))
    precision, recall, _, support = precision_recall_fscore_support(labels, judged)
    levels = precision_recall(labels, judged).values()
    assert [level.precision.value for level in levels] == pytest.approx(precision)
    assert [level.recall.value for level in levels] == pytest.approx(recall)
    assert [level.recall.n for level in levels] == support.tolist()


def test_a_level_never_given_has_no_precision():
    fail = precision_recall(["pass", "fail"], ["pass", "pass"])["fail"]
    assert "verdict 'fail'" in fail.precision.missing and fail.recall.value == 0
