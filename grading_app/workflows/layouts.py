"""Keeps a study's layout between requests. Outputs never change, so it holds until the next batch."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from itertools import tee

from grading_app.blinding.order import Layout, Turn
from grading_app.model import Study
from grading_app.store import Tx, content

_KEPT = 4
_layouts: OrderedDict[tuple[object, ...], tuple[Layout, dict[str, Iterator[Turn]]]] = OrderedDict()
_lock = threading.Lock()


def layout(tx: Tx, study: Study) -> Layout:
    return _kept(tx, study)[0]


def queue(tx: Tx, study: Study, rater: str) -> Iterator[Turn]:
    """A rater's queue from its start; the part walked before costs almost nothing. Use it in a write transaction."""
    formed, queues = _kept(tx, study)
    if rater not in queues:
        queues[rater] = formed.queue(rater)
    queues[rater], walker = tee(queues[rater])
    return walker


def _kept(tx: Tx, study: Study) -> tuple[Layout, dict[str, Iterator[Turn]]]:
    last = content.batches(tx, study)[-1]
    key = study.handle, last, study.rubric.mode, study.settings.against_baseline and study.settings.baseline
    with _lock:
        if key not in _layouts:
            _layouts[key] = Layout(study, content.refs(tx, study)), {}
            if len(_layouts) > _KEPT:
                _layouts.popitem(last=False)
        _layouts.move_to_end(key)
        return _layouts[key]
