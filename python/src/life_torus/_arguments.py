"""Checks of arguments, and the options that everything which makes a World shares."""

import operator
import os
from typing import Any, Literal, SupportsIndex, TypedDict

from ._library import call, path_of

LIMIT = 2**62
"""Coordinates and generations stay below this in magnitude."""

Count = SupportsIndex | float
Every = Count | Literal["log"]
Shape = int | tuple[int, int]


class Options(TypedDict, total=False):
    """See World."""

    rule: str | os.PathLike[str] | None
    rules: str | os.PathLike[str] | None
    board: str | None
    update: float
    noise: float
    seed: int
    engine: str
    kernel: str
    workers: int
    max_memory: int


def source_of(options: Options) -> dict[str, object]:
    """Returns options as the library takes them."""
    for name in options:
        if name not in Options.__annotations__:
            known = ", ".join(Options.__annotations__)
            raise TypeError(f"unexpected keyword argument {name!r}; there are {known}")
    rule = options.get("rule")
    return {
        "rule": os.fspath(rule) if isinstance(rule, os.PathLike) else rule,
        "rules": path_of(options.get("rules") or ""),
        "board": options.get("board"),
        "options": {
            "update": probability(options.get("update", 1), "update"),
            "noise": probability(options.get("noise", 0), "noise"),
            "seed": checked_seed(options.get("seed", 1)),
            "engine": options.get("engine"),
            "kernel": options.get("kernel"),
            "workers": whole(options.get("workers", 0), "workers"),
            "max_memory": whole(options.get("max_memory", 0), "max_memory"),
        },
    }


def states_of(options: Options) -> int:
    """Returns how many states the rule in options has."""
    if not options.get("rule"):
        return 2
    return int(call("states", source_of(options)).result)


def whole(value: Count, name: str, least: int = 0) -> int:
    """Returns a count or coordinate as an int. A float such as 1e9 will do."""
    if isinstance(value, float):
        if not value.is_integer():
            raise ValueError(f"{name} must be a whole number, not {value}")
        value = int(value)
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number < LIMIT:
        lowest = least if least >= 0 else "above -2**62"
        raise ValueError(f"{name} must be from {lowest} to below 2**62, not {number}")
    return number


def coordinate(value: SupportsIndex, name: str) -> int:
    return whole(value, name, 1 - LIMIT)


def probability(value: float, name: str) -> float:
    if not 0 <= value <= 1:
        raise ValueError(f"{name} must be from 0 to 1, not {value}")
    return float(value)


def checked_seed(seed: SupportsIndex) -> int:
    number = operator.index(seed)
    if not 0 <= number < 2**64:
        raise ValueError(f"seed must be from 0 to below 2**64, not {number}")
    return number


def size_of(shape: Shape) -> tuple[int, int]:
    """Returns the height and width of a shape, or of a square."""
    height, width = shape if isinstance(shape, tuple) else (shape, shape)
    return whole(height, "the height", 1), whole(width, "the width", 1)


def run_of(n: Count, every: Every) -> dict[str, Any]:
    """Returns a run of n generations, which is looked at every so many, as the library takes it."""
    spelt = every if isinstance(every, str) else str(whole(every, "every", 1))
    return {"n": whole(n, "n"), "every": spelt}


def is_content(source: str) -> bool:
    """Tells the text of a pattern from a path or a name."""
    looks_so = "\n" in source or source.rstrip().endswith("!") or "o$" in source
    return looks_so and not os.path.exists(source)
