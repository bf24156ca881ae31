"""Takes a World apart."""

from __future__ import annotations

from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Count, whole
from ._handle import Handle
from ._library import call

Coordinates = NDArray[np.int64]


def _pairs(content: memoryview) -> Coordinates:
    return np.frombuffer(content, np.int64).reshape(-1, 2)


def coordinates(world: Handle) -> Coordinates:
    return _pairs(call("points", {"world": world.number}).content)


def components(world: Handle) -> list[Coordinates]:
    sizes, content = call("components", {"world": world.number})
    cells = _pairs(content)
    return [cells[first:end] for first, end in pairwise(accumulate(sizes, initial=0))]


def with_cells(world: Handle, cells: ArrayLike) -> Handle:
    """Returns a new World in which each [y, x] is alive too."""
    given = np.asarray(cells)
    if given.shape == (0,):
        given = np.empty((0, 2), np.int64)
    if given.ndim != 2 or given.shape[1] != 2:
        raise ValueError(f"coordinates have the shape (N, 2), not {given.shape}")
    if given.dtype.kind not in "iu":
        raise TypeError(f"coordinates are integers, not {given.dtype}")
    pairs = np.ascontiguousarray(given, np.int64)
    if not np.array_equal(pairs < 0, given < 0):
        raise ValueError("coordinates stay below 2^62")
    return world.derive("add_points", given=pairs)


def matching(any_orientation: bool, any_phase: bool, limit: Count) -> dict[str, object]:
    """Returns the library's FindOptions."""
    return {
        "AnyOrientation": bool(any_orientation),
        "AnyPhase": bool(any_phase),
        "Limit": whole(limit, "limit", 1),
    }
