"""What each method says of an output. The expected findings are worked out by hand."""

import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grading_app.checks import checker, define
from grading_app.errors import InputError
from grading_app.model import Case, Status
from tests.support.endpoint import serving


def find(method, value, output, reference="", **options):
    with checker(define(method, value, **options)) as check:
        return check(Case("c", "The prompt", reference), output)


@pytest.mark.parametrize(
    ("method", "value", "output", "passes"),
    [
        ("exact", "Ottawa", " Ottawa\n", True),
        ("exact", "Ottawa", "ottawa", False),
        ("exact", "Ottawa", "Ottawa.", False),
        ("exact", "caf\u00e9\nbar", "cafe\u0301\r\nbar", True),
        ("exact", "007", "7", False),
        ("exact", "4", '[{"role":"assistant","content":"3"},{"role":"assistant","content":"4"}]', True),
        ("normalised", "Ottawa", "**OTTAWA.**", True),
        ("normalised", "don't know", "Don’t   know!", True),
        ("normalised", "Straße", "STRASSE", True),
        ("normalised", "5", "-5", False),
        ("normalised", "5", ".5", False),
        ("normalised", "314", "3.14", False),
        ("normalised", "102", "10²", False),
        ("normalised", "C", "C#", False),
        ("normalised", "A", "", False),
        ("normalised", "?", "!", False),
        ("contains", "order number", "Send your order number.", True),
        ("contains", "a.c", "abc", False),
        ("contains", "Order", "order", False),
        ("number", "102", "17 × 6 = 102.", True),
        ("number", "102", "102 is wrong; it is 96", False),
        ("number", "1200.5", "It costs $1,200.50", True),
        ("number", "-5", "It is −5 °C", True),
        ("number", "-5", "A loss: -$5", True),
        ("number", "5", "It is -5", False),
        ("number", "20", "pages 10-20", True),
        ("number", "0.75", "3/4", True),
        ("number", "4", "3/4", False),
        ("number", "1500", "1.5e3", True),
        ("number", "0.5", "about .5", True),
        ("number", "18", "18 g of H2O per m^2", True),
        ("number", "42", "答案是42", True),
        ("number", "9007199254740993", "9007199254740992", False),
        ("number", "0", "none", False),
    ],
)
def test_texts_and_numbers(method, value, output, passes):
    for finding in find(method, value, output), find(method, None, output, reference=value):
        assert finding.value == ("pass" if passes else "fail")
        assert bool(finding.note) != passes


def test_tolerances_include_their_edge():
    def passes(output, tolerance):
        return find("number", "-200", output, tolerance=tolerance).value == "pass"

    assert [passes(n, "1%") for n in ("-198", "-197.99", "-202", "-202.01")] == [True, False, True, False]
    assert [passes(n, 0.1) for n in ("-199.9", "-199.89", "-200.1")] == [True, False, True]


@given(st.decimals(-(10**9), 10**9, places=3), st.sampled_from(["{}", "{:,}", "Step 1: so it is **{:,}**."]))
def test_a_number_is_read_however_it_is_written(number, form):
    assert find("number", str(number), form.format(number)).value == "pass"
    assert find("number", str(number + Decimal("0.001")), form.format(number)).value == "fail"


@given(st.text().filter(str.strip), st.sampled_from(["exact", "normalised", "contains"]))
def test_any_text_matches_itself(text, method):
    assert find(method, text, text).value == "pass"


def test_a_case_without_the_needed_reference_is_not_applicable():
    assert find("exact", None, "", reference=" ").status is Status.NOT_APPLICABLE
    assert find("number", None, "3", reference="Ottawa").status is Status.NOT_APPLICABLE


def test_a_pattern_that_never_ends_is_unresolved_and_the_next_output_is_checked():
    case = Case("c", "p")
    with checker(define("regex", "^(a+)+$", ignore_case=True, time_limit=0.5)) as check:
        endless, good, bad = (check(case, output) for output in ("a" * 60 + "!", "AAA", "b\ud800"))
    assert (endless.value, endless.status) == (None, Status.ERROR)
    assert "0.5 s" in endless.note
    assert (good.value, bad.value) == ("pass", "fail")


def test_schemas():
    age = {"type": "object", "required": ["age"], "properties": {"age": {"$ref": "#/$defs/n"}}}
    age = json.dumps(age | {"$defs": {"n": {"type": "number"}}})
    with serving(lambda call: "{}") as server, checker(define("json-schema")) as check:
        server.verify_request = lambda *_: visits.append(1)
        visits = []

        def said(schema, output):
            finding = check(Case("c", "p", schema), output)
            return finding.value, finding.note

        assert said(age, '{"age": 3}') == ("pass", "")
        assert said(age, '{"age": "3"}') == ("fail", "At $.age: '3' is not of type 'number'")
        assert said(age, '{"age": NaN}') == ("fail", "It is not JSON: NaN is not a JSON value.")
        assert said(age, '```json\n{"age": 3}\n```') == ("fail", "It is a code fence, not bare JSON.")
        value, note = said(json.dumps({"$ref": f"{server.url}/schema.json"}), "1")
        assert (value, visits) == (None, [])
        assert "not in it" in note
        assert said('{"$ref": "#"}', "1")[0] is None
        assert said("Ottawa", "1")[0] is None


@pytest.mark.parametrize(
    ("method", "value", "options", "said"),
    [
        ("equals", None, {}, "Choose one of: exact"),
        ("regex", "(", {}, "not a regular expression"),
        ("number", "many", {}, "not a number"),
        ("number", "1", {"tolerance": "-1"}, "not a tolerance"),
        ("exact", None, {"tolerance": "1"}, "Only a `number`"),
        ("contains", " ", {}, "is empty"),
        ("json-schema", "{", {}, "not JSON"),
        ("json-schema", '{"type": "text"}', {}, r"not valid at \$.type"),
        ("exact", None, {"time_limit": float("nan")}, "time limit"),
        ("command", None, {}, "needs its command"),
        ("command", "no-such-program-here", {}, "no program"),
        ("command", "cat {output} | wc", {}, "no shell"),
        ("command", "cat 'x", {}, "quotes"),
    ],
)
def test_a_check_that_cannot_work_is_refused(method, value, options, said):
    with pytest.raises(InputError, match=said):
        define(method, value, **options)
