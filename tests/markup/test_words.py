import re
from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from grading_app.markup import difference
from tests.support.markup import Page

texts = st.text("ab <&\n.好", max_size=30).map("x{}".format)
word_lists = st.lists(st.sampled_from("abcd"), min_size=1, max_size=12).map(tuple)


def marks(left, right):
    return [re.findall("<mark>(.*?)</mark>", html) for html in difference(left, right)]


@cache
def longest_common(first, second):
    if not first or not second:
        return 0
    if first[0] == second[0]:
        return 1 + longest_common(first[1:], second[1:])
    return max(longest_common(first[1:], second), longest_common(first, second[1:]))


def test_words_that_the_other_lacks_are_marked():
    assert marks("The cat sat down.", "The big dog sat down!") == [["cat", "."], ["big dog", "!"]]
    assert marks("我喜欢猫", "我喜欢狗") == [["猫"], ["狗"]]
    assert marks("if a:\n  b", "if a:\nb") == [["  "], []]
    assert marks("", "a") == [[], ["a"]]


@given(texts, texts)
def test_both_texts_are_whole_and_treated_alike(left, right):
    pages = [Page(html) for html in difference(left, right)]
    assert [page.text for page in pages] == [left, right]
    assert {tag for page in pages for tag in page.tags} <= {"div", "mark"}
    assert difference(right, left) == difference(left, right)[::-1]


@given(word_lists, word_lists)
def test_as_few_words_as_possible_are_marked(first, second):
    counts = [len(" ".join(side).split()) for side in marks(" ".join(first), " ".join(second))]
    assert counts == [len(words) - longest_common(first, second) for words in (first, second)]


def test_long_texts_still_show_their_difference():
    assert marks("a b " * 20_000 + "cat", "dog " + "a b " * 20_000) == [["cat"], ["dog"]]
