"""Arrays of shape (..., height, width), which hold any number of boards."""

from __future__ import annotations

import base64
import math
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import LIMIT, Count, Every, Options, run_of, source_of, states_of, whole
from ._arrays import Cells, aligned_cells, checked
from ._handle import Handle
from ._library import call

if TYPE_CHECKING:
    from typing_extensions import Unpack

_BRIEF_CELLS = 10**7
"""Stepping this many cells is over before anyone could interrupt it."""

_LEAST_CELLS = 4096
"""However small a board is, a generation of it may cost as much as this many cells."""


def size_in(array: NDArray[Any]) -> dict[str, object]:
    """Returns the size of an array's boards, as the library takes it."""
    if array.ndim < 2:
        raise ValueError(
            f"a board must be a 2-D array, or the last two axes of one; the shape is {array.shape}"
        )
    return {"height": array.shape[-2], "width": array.shape[-1]}


class _Batch:
    """An array of boards, with the options to run them by."""

    def __init__(self, cells: ArrayLike, options: Options) -> None:
        if isinstance(getattr(cells, "_handle", None), Handle):
            raise TypeError("as an array, a World would lose its rule and board; call its method")
        self.array = np.asarray(cells)
        self.arguments = size_in(self.array) | source_of(options)
        self.states = states_of(options)
        self.shape = self.array.shape[:-2]
        self.board_shape = self.array.shape[-2:]

    def run(self, operation: str, out: NDArray[Any], brief: bool = False, **arguments: Any) -> None:
        """Has an operation fill out."""
        fill = partial(call, operation, self.arguments | arguments, out=out, brief=brief)
        if self.states == 2 and self.array.dtype in (np.bool_, np.int8, np.uint8):
            # The library checks bytes as it reads them, which spares a pass over the array.
            given = np.ascontiguousarray(self.array).view(np.uint8)
            try:
                fill(given=given)
                return
            except ValueError:
                if given.max(initial=0) <= 1:
                    raise
        fill(given=checked(self.array, self.states))

    def in_own_dtype(self, cells: Cells) -> NDArray[Any]:
        """Returns cells in the array's dtype, if that holds every state."""
        dtype = self.array.dtype
        if (dtype == np.bool_ and self.states > 2) or (dtype == np.int8 and self.states > 128):
            return cells
        return cells.view(dtype) if dtype.itemsize == 1 else cells.astype(dtype)


def _counts(n: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.int64]:
    """Returns a count for each board."""
    counts = np.asarray(n)
    if counts.dtype.kind not in "iuf":
        raise TypeError(f"n must be whole numbers, not of dtype {counts.dtype}")
    try:
        counts = np.broadcast_to(counts, shape)
    except ValueError:
        raise ValueError(f"n has the shape {counts.shape}, and the boards {shape}") from None
    for place in np.argwhere(~((counts >= 0) & (counts < LIMIT) & (counts == np.floor(counts)))):
        whole(counts[tuple(place)].item(), f"n{place.tolist()}")  # which raises
    return counts.astype(np.int64)


def step(cells: ArrayLike, n: Count | ArrayLike = 1, **options: Unpack[Options]) -> NDArray[Any]:
    """Returns a new array of the same shape and dtype, n generations later.

    cells is 0 and 1, or the rule's states. Its last two axes are a board: a torus, unless board=
    names another bounded kind, such as "plane". n may be an array, with a count for each board.

    The options are those of World. Board i, counted in C order, has the seed seed + i.
    """
    batch = _Batch(cells, options)
    after = aligned_cells(batch.array.shape)
    if isinstance(n, list | tuple | range) or getattr(n, "ndim", 0) > 0:
        counts = _counts(np.asarray(n), batch.shape)
        batch.run("step_batch", after, counts=base64.b64encode(counts.tobytes()).decode())
    else:
        count = whole(n, "n")  # type: ignore[arg-type]
        brief = max(after.size, _LEAST_CELLS) * max(count, 1) < _BRIEF_CELLS
        batch.run("step_batch", after, brief and batch.states == 2, n=count)
    return batch.in_own_dtype(after)


def settle(
    cells: ArrayLike, limit: Count | None = None, **options: Unpack[Options]
) -> dict[str, NDArray[Any]]:
    """Runs each board, as in step, until it repeats. Returns settled_at, period and population.

    With a limit the first two are floats, and NaN for a board that has not repeated by then.
    step(cells, settled_at) gives the ash.
    """
    batch = _Batch(cells, options)
    ends = np.empty((3, *batch.shape), np.int64)
    batch.run("settle_batch", ends, n=LIMIT - 1 if limit is None else whole(limit, "limit"))
    generation, period, population = ends
    if limit is not None:
        period = np.where(period > 0, period, np.nan)
    return {"settled_at": generation - period, "period": period, "population": population}


def trajectory(
    cells: ArrayLike, n: Count, every: Every = 1, **options: Unpack[Options]
) -> NDArray[Any]:
    """Returns each board, as in step, on its way through n generations: [..., t, y, x].

    The first and the last are included. every may be "log", for ten to a decade.
    """
    batch, run = _Batch(cells, options), run_of(n, every)
    count = call("count_stops", run).result
    frames = np.empty((*batch.shape, count, *batch.board_shape), np.uint8)
    batch.run("batch_trajectory", frames, **run)
    return batch.in_own_dtype(frames)


def series(
    cells: ArrayLike,
    n: Count,
    every: Every = 1,
    *,
    activity: bool = False,
    **options: Unpack[Options],
) -> dict[str, NDArray[Any]]:
    """As trajectory, but returns the columns of World.series.

    generation is indexed by t alone, and the others by [..., t].
    """
    batch, run = _Batch(cells, options), run_of(n, every)
    generations = np.array(call("stops", run).result, np.int64)
    names = ["population", "births", "deaths"] if activity else ["population"]
    columns = np.empty((len(names), *batch.shape, len(generations)), np.int64)
    batch.run("batch_series", columns, activity=bool(activity), **run)
    counts = dict(zip(names, columns, strict=True))
    return with_shares({"generation": generations} | counts, math.prod(batch.board_shape))


def with_shares(counts: dict[str, NDArray[Any]], area: int) -> dict[str, NDArray[Any]]:
    """Returns a series in the command's columns. An endless board has the area 0."""
    columns = {name: counts[name] for name in ("generation", "population")}
    if area:
        columns["density"] = counts["population"] / float(area)
    if "births" in counts:
        for name in ("births", "deaths"):
            columns[name] = counts[name].astype(np.float64)
            columns[name][..., 0] = np.nan
        if area:
            columns["activity"] = (columns["births"] + columns["deaths"]) / float(area)
    return columns
