"""Arrays of cells, and the rows of bits that the library takes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import call, whole
from ._options import Options, source_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

Cells = NDArray[np.uint8]

_BRIEF_CELLS = 10**7
"""Stepping this many cells is over before anyone could interrupt it."""


def checked(cells: ArrayLike) -> NDArray[Any]:
    """Returns cells as an array of bool or uint8, if all are 0 or 1."""
    array = np.asarray(cells)
    if array.dtype.kind not in "biufcO":
        raise TypeError(f"cells must be the numbers 0 and 1, not of dtype {array.dtype}")
    if array.dtype == np.bool_ or array.size == 0:
        return array.astype(np.bool_, copy=False)
    if array.dtype.itemsize == 1 and array.view(np.uint8).max() <= 1:
        return array.view(np.uint8)
    alive = np.asarray(array == 1)
    if np.count_nonzero(alive) + np.count_nonzero(array == 0) != array.size:
        place = tuple(int(i) for i in np.argwhere(~alive & (array != 0))[0])
        raise ValueError(f"cells must be 0 or 1, but the one at {place} is {array[place]}")
    return alive


def checked_board(cells: ArrayLike) -> NDArray[Any]:
    array = checked(cells)
    if array.ndim != 2:
        raise ValueError(f"a board must be a 2-D array, not one of shape {array.shape}")
    return array


def empty_rows(*shape: int) -> Cells:
    """Returns room for cells of that shape, in rows of whole 64-bit words."""
    words = (*shape[:-1], (shape[-1] + 63) // 64)
    try:
        return np.zeros(words, np.uint64).view(np.uint8)
    except ValueError as error:  # NumPy's word for a size that overflows
        raise MemoryError(f"an array of shape {shape} is too large") from error


def pack(cells: NDArray[Any]) -> Cells:
    packed = np.packbits(cells, axis=-1, bitorder="little")
    if packed.shape[-1] % 8 == 0 and packed.flags.c_contiguous:
        return packed
    rows = empty_rows(*cells.shape)
    rows[:, : packed.shape[-1]] = packed
    return rows


def unpack(rows: Cells, width: int) -> Cells:
    return np.unpackbits(rows, axis=-1, count=width, bitorder="little")


def step(
    cells: ArrayLike, n: SupportsIndex | float = 1, **options: Unpack[Options]
) -> NDArray[Any]:
    """Returns a new array of the same shape and dtype, n generations later.

    cells is a 2-D array of 0 and 1, and a torus unless board= names another bounded
    kind, such as "plane". The options are those of World.
    """
    original = np.asarray(cells)
    array = checked_board(original)
    height, width = array.shape
    count = whole(n, "n")
    rows = pack(array)
    arguments = {"kind": "rows", "width": width, "height": height, "n": count}
    call(
        "step_array", arguments | source_of(options), rows, brief=array.size * count < _BRIEF_CELLS
    )
    after = unpack(rows, width)
    return after.view(original.dtype) if original.itemsize == 1 else after.astype(original.dtype)
