"""What many patterns are, and what they leave, on the infinite board."""

import base64
import os
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Count, Options, is_content, source_of, states_of, whole
from ._arrays import checked
from ._batches import size_in
from ._library import Reply, call, path_of
from ._world import World

Pattern = str | os.PathLike[str] | World | ArrayLike
Patterns = Pattern | Iterable[Pattern]

_IDENTITY = [
    "kind",
    "becomes",
    "generation",
    "period",
    "dx",
    "dy",
    "speed",
    "direction",
    "apgcode",
    "name",
    "min_population",
    "max_population",
    "heat",
]


def _item(pattern: Any, rule: str | None, single: bool) -> dict[str, object]:
    """Describes a pattern, or a file of several, to the library."""
    if isinstance(pattern, str) and is_content(pattern):
        content = pattern.encode()
    elif isinstance(pattern, str | os.PathLike):
        return {"path": path_of(pattern), "single": single}
    else:
        world = pattern if isinstance(pattern, World) else World(pattern, rule=rule)
        content = world.dumps("snapshot")
    return {"content": base64.b64encode(content).decode(), "single": single}


def _listed(index: int, pattern: Any, rule: str | None) -> dict[str, object]:
    try:
        return _item(pattern, rule, single=True)
    except ValueError as error:
        raise ValueError(f"pattern {index}: {error}") from None


def _is_one_array(patterns: list[Any]) -> bool:
    """Tells rows of numbers, or boards of one shape, from any other list of patterns."""
    if not patterns:
        return False
    first = patterns[0]
    if isinstance(first, list):
        return np.ndim(first) == 1
    return all(
        isinstance(p, np.ndarray) and p.ndim == 2 and p.shape == first.shape for p in patterns
    )


def _study(operation: str, patterns: Any, limit: Count, rule: str | None, workers: int) -> Reply:
    options: Options = {"rule": rule, "workers": workers}
    arguments = source_of(options) | {"n": whole(limit, "limit", 1)}
    if isinstance(patterns, str | os.PathLike | World):
        return call(operation, arguments | {"items": [_item(patterns, rule, single=False)]})
    if getattr(patterns, "ndim", 0) < 2:
        patterns = list(patterns)
        if not _is_one_array(patterns):
            items = [_listed(i, pattern, rule) for i, pattern in enumerate(patterns)]
            return call(operation, arguments | {"items": items})
    array = checked(patterns, states_of(options))
    return call(operation, arguments | size_in(array) | {"kind": "array"}, given=array)


def census(
    patterns: Patterns,
    limit: Count = 10**6,
    *,
    lifespan: bool = False,
    rule: str | None = None,
    workers: int = 0,
) -> dict[str, NDArray[Any]]:
    """Runs each pattern to ash on the infinite board, and counts the objects there.

    patterns is an array (..., height, width), a file of many RLE patterns or apgcodes, or a
    list of anything that load or loads takes.

    The columns are pattern (its index), apgcode, name and count, with a row for each kind of
    object that a pattern leaves. One that has not settled by limit has a label such as "yl30"
    for an apgcode. lifespan adds that column and population, and gives a pattern that dies out
    a row with the count 0. It takes many times as long.
    """
    if lifespan:
        return _with_lifespans(_study("take_many", patterns, limit, rule, workers).result)
    kinds, content = _study("count_many", patterns, limit, rule, workers)
    pattern, kind, count = np.frombuffer(content, np.int64).reshape(-1, 3).T.copy()
    return {
        "pattern": pattern,
        "apgcode": np.array(kinds["apgcodes"], object)[kind],
        "name": np.array([name or None for name in kinds["names"]], object)[kind],
        "count": count,
    }


def _with_lifespans(censuses: list[dict[str, Any]]) -> dict[str, NDArray[Any]]:
    rows = [
        taken | found | {"pattern": i}
        for i, taken in enumerate(censuses)
        for found in taken["objects"]
        or [{"apgcode": taken["growth"], "name": None, "count": int(not taken["settled"])}]
    ]
    return {
        name: _column(name, rows)
        for name in ("pattern", "apgcode", "name", "count", "lifespan", "population")
    }


def identify(
    patterns: Patterns, limit: Count = 10**6, *, rule: str | None = None, workers: int = 0
) -> dict[str, NDArray[Any]]:
    """Says what each pattern is, in the columns kind, period, dx, dy, speed, apgcode and more.

    patterns is as for census, and each has a row. What does not apply is NaN or None.
    """
    rows = _study("identify_many", patterns, limit, rule, workers).result
    return {name: _column(name, rows) for name in _IDENTITY}


def _column(name: str, rows: list[dict[str, Any]]) -> NDArray[Any]:
    values = [row[name] for row in rows]
    if name in ("kind", "becomes", "speed", "direction", "apgcode", "name"):
        return np.array(values, object)
    if name in ("pattern", "count", "generation", "population"):
        return np.array(values, np.int64)
    return np.array(values, np.float64)
