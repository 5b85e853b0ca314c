from grading_app.model import Status
from grading_app.workflows.judging import try_judge
from tests.support.judging import dump, make_study


def test_a_tryout_stores_nothing_and_tells_no_verdict(server, small):
    make_study()
    before = dump()
    tried = try_judge("sums", **small)
    assert [(own.status, own.value, own.reason, own.reply) for own in tried.passes] == [
        (Status.GRADED, None, None, None)
    ] * 2
    assert [own.prompt for own in tried.passes] == [call.text for call in server.calls]
    assert (tried.revealed, dump()) == (False, before)


def test_a_revealed_item_is_recorded_as_seen_and_used_again(small):
    make_study()
    tried = try_judge("sums", reveal=True, **small)
    assert [own.value for own in tried.passes] == ["first", "first"]
    after = dump()
    assert after.count('INSERT INTO "sightings"') == 2 and 'INSERT INTO "grades"' not in after
    again = try_judge("sums", **small)
    assert (again.item, again.revealed, dump()) == (tried.item, True, after)
