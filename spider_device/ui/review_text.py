"""A whole review as a short text that can be stored, and back.

It goes by the types that `Review` is made of, so a new field needs no change here. A text from
before such a change can't be read, and that review is then made again.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache, lru_cache
from typing import Any, get_args, get_type_hints

from spider_device.coach.review import Review
from spider_device.player.reviews import REVIEWS_KEPT
from spider_device.player.stored import checksum

# The most bytes that a text may unpack to.
_LARGEST = 5_000_000


def write_review(found: Review) -> str:
    data = json.dumps([_shape(), _as_data(found)], separators=(",", ":"))
    return b64encode(zlib.compress(data.encode())).decode()


@lru_cache(maxsize=REVIEWS_KEPT)
def read_review(text: str) -> Review | None:
    """Return the review in a text, or None if it has none of the present shape."""
    try:
        data = zlib.decompressobj().decompress(b64decode(text), _LARGEST)
        shape, stored = json.loads(data)
        found = _from_data(stored) if shape == _shape() else None
    except (ValueError, TypeError, LookupError, RecursionError, zlib.error):
        return None
    return found if isinstance(found, Review) else None


def _as_data(value: object) -> object:
    """Return a value as JSON data. What JSON has no word for is {its type: its content}."""
    if isinstance(value, Enum):
        return {_name(type(value)): [value.value]}
    if isinstance(value, Mapping):
        return {"mapping": [_as_data(pair) for pair in value.items()]}
    if isinstance(value, frozenset):
        return {"set": [_as_data(each) for each in value]}
    if isinstance(value, tuple | list):
        content = [_as_data(each) for each in value]
        return {_name(type(value)): content} if hasattr(value, "_fields") else content
    return value


def _from_data(data: object) -> object:
    if isinstance(data, list):
        return tuple(map(_from_data, data))
    if not isinstance(data, dict):
        return data
    ((name, content),) = data.items()
    collections: dict[str, Callable[[Any], object]] = {"mapping": dict, "set": frozenset}
    values = map(_from_data, content)
    return collections[name](values) if name in collections else _types()[name](*values)


@cache
def _types() -> dict[str, Any]:
    """Return the named tuples and the enums that a review is made of. No others are ever built."""
    found: dict[str, Any] = {}
    hints: list[Any] = [Review]
    while hints:
        hint = hints.pop()
        hints += get_args(hint)
        is_ours = isinstance(hint, type) and (issubclass(hint, Enum) or hasattr(hint, "_fields"))
        if is_ours and _name(hint) not in found:
            found[_name(hint)] = hint
            if hasattr(hint, "_fields"):
                hints += get_type_hints(hint).values()
    return found


@cache
def _shape() -> int:
    """Return a checksum of those types' fields and members."""
    return checksum(
        {
            name: list(each.__members__ if issubclass(each, Enum) else each._fields)
            for name, each in _types().items()
        }
    )


def _name(kind: type) -> str:
    return f"{kind.__module__.rpartition('.')[2]}.{kind.__name__}"
