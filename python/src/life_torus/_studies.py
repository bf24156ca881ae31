"""Work on many soups at once."""

import re
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Count, Shape, checked_seed, probability, size_of, whole
from ._library import call

_TEXT_COLUMNS = ("rule", "board")
_WHOLE_COLUMNS = ("width", "height", "run", "seed", "runs", "generation", "population")
_DTYPES = dict.fromkeys(_TEXT_COLUMNS, object) | dict.fromkeys(_WHOLE_COLUMNS, np.int64)


def patterns() -> list[dict[str, Any]]:
    """Lists the classic patterns that load knows by name, with their discoverers."""
    return list(call("classics", {}).result)


def search(
    seed: str, soups: Count, *, symmetry: str = "C1", rule: str = "B3/S23", workers: int = 0
) -> dict[str, Any]:
    """Takes the census of apgsearch's soups with that seed, on all cores.

    The result's objects is a list of apgcode, name, count and samples, which
    pandas.DataFrame takes.
    """
    counts = {"soups": whole(soups, "soups", 1), "workers": whole(workers, "workers")}
    return dict(call("search", {"seed": seed, "symmetry": symmetry, "rule": rule} | counts).result)


def ensemble(
    shape: Shape | Iterable[Shape],
    density: ArrayLike = 0.5,
    *,
    runs: Count = 100,
    n: Count | None = None,
    rule: str | Iterable[str] = "B3/S23",
    board: str = "torus",
    update: ArrayLike | None = None,
    noise: ArrayLike | None = None,
    seed: int = 1,
    every: Count | Literal["log"] | None = None,
    workers: int = 0,
) -> dict[str, NDArray[Any]]:
    """Runs soups until they settle, on all cores, and returns the columns of the command's CSV.

    shape, density, rule, update and noise may be lists, and every combination gets runs
    soups. n caps each at a million generations by default; random updates need it.
    settled_at and period are NaN for a run that met the cap. With every, the columns are
    instead the mean density against time, with its standard error.
    """
    if n is None and (update is not None or noise is not None):
        raise ValueError("a run with update or noise never settles; say how long it is with n")
    if isinstance(shape, tuple) and len(shape) != 2:
        raise ValueError("a shape is (height, width); give several as a list")
    shapes = [shape] if isinstance(shape, int | np.integer | tuple) else shape
    arguments = {
        "sizes": [{"height": height, "width": width} for height, width in map(size_of, shapes)],
        "densities": _probabilities(density, "density"),
        "updates": _probabilities(update, "update"),
        "noises": _probabilities(noise, "noise"),
        "rules": [rule] if isinstance(rule, str) else list(rule),
        "board": board,
        "runs": whole(runs, "runs", 1),
        "n": 10**6 if n is None else whole(n, "n"),
        "to_cap": n is not None,
        "seed": checked_seed(seed),
        "every": every if isinstance(every, str | None) else str(whole(every, "every", 1)),
        "workers": whole(workers, "workers"),
    }
    return _columns(str(call("ensemble", arguments).content, "utf-8"))


def _probabilities(values: ArrayLike | None, name: str) -> list[float]:
    return [] if values is None else [probability(float(p), name) for p in np.ravel(values)]


def _columns(csv: str) -> dict[str, NDArray[Any]]:
    """Reads the command's CSV, in which an empty field is NaN."""
    header, *rows = re.sub(r",(?=[,\n])", ",nan", csv).splitlines()
    fields = [(name, _DTYPES.get(name, np.float64)) for name in header.split(",")]
    table = np.loadtxt(rows, fields, delimiter=",", quotechar='"', comments=None, ndmin=1)
    return {name: table[name].astype(str if kind is object else kind) for name, kind in fields}
