"""Regular expressions and JSON Schemas. Either can take for ever on one output, so a worker runs them."""

import faulthandler
import json
import re
from functools import lru_cache
from typing import TYPE_CHECKING, NoReturn

from grading_app.checks.finding import PASSED, Finding, failed, unresolved
from grading_app.errors import InputError
from grading_app.model.wording import brief

if TYPE_CHECKING:
    from jsonschema.protocols import Validator


def find_or_end(output: str, expected: str, is_schema: bool, ignore_case: bool, time_limit: float) -> Finding:
    """Ends the whole process if time runs out, since `re` holds the interpreter's lock until it is done."""
    if is_schema:
        import jsonschema  # noqa: F401 - loading it is no part of an output's time
    faulthandler.dump_traceback_later(time_limit, exit=True)
    try:
        return _validate(output, expected) if is_schema else _search(output, expected, ignore_case=ignore_case)
    except InputError as error:
        return unresolved(f"The case's reference cannot be used. {error}")
    except Exception as error:  # noqa: BLE001 - a schema that refers to itself, a number of a million digits...
        return unresolved(f"It could not be checked: {brief(str(error) or type(error).__name__, 200)}")
    finally:
        faulthandler.cancel_dump_traceback_later()


def compile_regex(pattern: str, *, ignore_case: bool) -> re.Pattern[str]:
    try:
        return re.compile(pattern, re.IGNORECASE if ignore_case else 0)
    except (re.error, RecursionError, OverflowError) as error:
        raise InputError(
            f"{brief(pattern)!r} is not a regular expression: {error}. Write it as Python's `re` takes it."
        ) from None


def _search(output: str, pattern: str, *, ignore_case: bool) -> Finding:
    found = compile_regex(pattern, ignore_case=ignore_case).search(output)
    return PASSED if found else failed(f"Nothing in it matches {brief(pattern)}")


@lru_cache(maxsize=1)
def compile_schema(text: str) -> "Validator":
    from jsonschema import Draft202012Validator, SchemaError
    from jsonschema.validators import validator_for
    from referencing import Registry

    try:
        schema = json.loads(text)
        names_a_draft = isinstance(schema, dict) and isinstance(schema.get("$schema"), str)
        draft = validator_for(schema if names_a_draft else {}, default=Draft202012Validator)
        draft.check_schema(schema)
    except (ValueError, RecursionError, OverflowError) as error:
        raise InputError(f"The schema is not JSON: {error}. Correct it.") from None
    except SchemaError as error:
        raise InputError(f"The schema is not valid at {error.json_path}: {brief(error.message)}. Correct it.") from None
    return draft(schema, registry=Registry())  # the default registry would fetch any address that a $ref names


def _validate(output: str, schema: str) -> Finding:
    from jsonschema.exceptions import best_match
    from referencing.exceptions import Unresolvable

    validator = compile_schema(schema)
    try:
        error = best_match(validator.iter_errors(json.loads(output, parse_constant=_refuse_constant)))
    except json.JSONDecodeError as broken:
        fenced = output.lstrip().startswith("```")
        return failed("It is a code fence, not bare JSON." if fenced else f"It is not JSON: {broken.msg}.")
    except Unresolvable as missing:
        return unresolved(f"The schema refers to {brief(missing.ref)}, which is not in it. Copy that part into $defs.")
    return failed(f"At {brief(error.json_path)}: {brief(error.message, 200)}") if error else PASSED


def _refuse_constant(name: str) -> NoReturn:
    raise json.JSONDecodeError(f"{name} is not a JSON value", name, 0)
