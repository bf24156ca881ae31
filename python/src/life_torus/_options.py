"""The keyword arguments that everything which makes a World shares."""

from typing import TypedDict

from ._library import checked_seed, probability, whole


class Options(TypedDict, total=False):
    """See World."""

    rule: str | None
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
    for name, value in options.items():
        if name not in Options.__annotations__:
            known = ", ".join(Options.__annotations__)
            raise TypeError(f"unexpected keyword argument {name!r}; there are {known}")
        if name in ("rule", "board", "engine", "kernel") and not isinstance(value, str | None):
            raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    return {
        "rule": options.get("rule"),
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
