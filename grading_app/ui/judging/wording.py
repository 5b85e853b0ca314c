"""The workflows' messages name the command's options. Here they name the page's fields."""

from collections.abc import Iterator
from contextlib import contextmanager

from grading_app.errors import EndpointError, InputError
from grading_app.ui import text

SAME_FAMILY = "--allow-same-family"

_ON_THE_PAGE = {
    f"pass {SAME_FAMILY}": "allow it below",
    "Name the variable that holds it with --key-env": "Paste it under API key",
    "name another endpoint with --base-url": "paste the key under API key",
    "Give --price": "Give a price under More",
    "Give a price to see the cost": "Give a price under More to see the cost",
    "a lower --concurrency": "fewer calls at a time",
    "leave out --labelled": "judge every item",
    "end it with --stop": "stop it",
    "Give --name": "Give it a name of",
}


def reworded(message: str) -> str:
    for option, field in _ON_THE_PAGE.items():
        message = message.replace(option, field)
    return message


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (InputError, EndpointError) as error:
        text.say(reworded(str(error)), "error")
