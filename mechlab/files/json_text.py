"""JSON text: reading it strictly, and writing it so that a change shows as a small diff."""

import json
import re
from typing import Any

from mechlab.model.errors import DesignError, Place, quoted

_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False)


def parse_json(text: str | bytes) -> Any:
    """Parses JSON in any Unicode encoding, refusing a key that an object repeats."""
    repeats: list[tuple[dict[str, Any], str]] = []

    def to_dict(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        result = dict(pairs)
        if len(result) < len(pairs):
            seen: set[str] = set()
            for key, _ in pairs:
                if key in seen:
                    repeats.append((result, key))
                seen.add(key)
        return result

    try:
        data = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text, object_pairs_hook=to_dict)
        json.dumps(data, ensure_ascii=False).encode()  # An escaped half of a surrogate pair could not be saved again.
        if repeats:
            holder, key = repeats[-1]
            raise DesignError(f"the key {quoted(key)} is repeated", _place_of(holder, data) or ())
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise DesignError("it is empty") from None
        raise DesignError(f"line {error.lineno}, column {error.colno}: {_syntax_fault(error)}") from None
    except UnicodeError:
        raise DesignError("not valid Unicode text; save the file as UTF-8") from None
    except RecursionError:
        raise DesignError("the JSON is nested too deeply") from None
    except DesignError:
        raise
    except ValueError:
        raise DesignError("a number has too many digits") from None
    return data


def _syntax_fault(error: json.JSONDecodeError) -> str:
    """The slips that people make when they edit or paste JSON, by name."""
    rest = error.doc[error.pos :].lstrip()
    if not rest:
        cause = "the text stops too soon; it may have been cut off"
    elif rest.startswith("```"):
        cause = "remove the ``` lines around it"
    elif rest.startswith(("//", "/*", "#")):
        cause = 'it cannot hold comments; use a key that starts with "x-"'
    elif re.match(r",\s*[]}]", rest) or (rest[0] in "]}" and error.doc[: error.pos].rstrip().endswith(",")):
        cause = "remove the comma before the closing bracket"
    elif rest[0] in "'‘’“”„":
        cause = 'text needs straight double quotes (")'
    else:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"not valid JSON: {cause}"


def _place_of(wanted: object, data: Any) -> Place | None:
    if data is wanted:
        return ()
    steps = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for step, inner in steps:
        if (rest := _place_of(wanted, inner)) is not None:
            return (step, *rest)
    return None


def stable_json(data: Any) -> str:
    """One line for each part, type, sector and order."""
    return _block(data, "") + "\n"


def _block(value: Any, indent: str) -> str:
    deeper = indent + "  "
    if isinstance(value, dict) and value:
        lines = [f"{deeper}{_line(key)}: {_block(inner, deeper)}" for key, inner in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list | tuple) and value and isinstance(value[0], dict):
        lines = [deeper + (_block(item, deeper) if _is_scenario(item) else _line(item)) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    return _line(value)


def _is_scenario(item: Any) -> bool:
    return isinstance(item, dict) and "turns" in item


def _line(value: Any) -> str:
    return _ENCODER.encode(_plain(value))


def _plain(value: Any) -> Any:
    """Whole numbers without a decimal point."""
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < 1e15 else value
    if isinstance(value, dict):
        return {key: inner if type(inner) in (str, int) else _plain(inner) for key, inner in value.items()}
    return [_plain(inner) for inner in value] if isinstance(value, list | tuple) else value
