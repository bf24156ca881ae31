"""Arrays of cells, and the rows of bits that the library takes."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Cells = NDArray[np.uint8]

_HUGE_PAGE = 2 << 20


def checked(cells: ArrayLike, states: int) -> Cells:
    """Returns cells as uint8 in C order, if each is one of that many states."""
    array = np.asarray(cells)
    kind = array.dtype.kind
    if kind not in "biufcO":
        raise TypeError(f"cells must be numbers, not of dtype {array.dtype}")
    if kind == "b":
        array = array.view(np.uint8)
        if array.max(initial=0) > 1:  # True may be stored as any byte but 0
            array = array != 0
    elif kind not in "iu" or array.min(initial=0) < 0 or array.max(initial=0) >= states:
        _refuse_strays(array, states)
    return np.asarray(array.real, np.uint8, order="C")


def _refuse_strays(array: NDArray[Any], states: int) -> None:
    stray = np.isin(array, range(states), invert=True)
    if stray.any():
        place = tuple(int(i) for i in np.unravel_index(stray.argmax(), array.shape))
        allowed = "0 or 1" if states == 2 else f"states from 0 to {states - 1}"
        raise ValueError(f"cells must be {allowed}, but the one at {place} is {array[place]}")


def aligned_cells(shape: tuple[int, ...]) -> Cells:
    """Returns room for cells. If it is large, it lies wholly in huge pages.

    NumPy asks for them, but does not align its arrays, and the hundreds of small pages
    at the two ends take longer to fault in than all the rest.
    """
    size = math.prod(shape)
    if size < 4 * _HUGE_PAGE:
        return np.empty(shape, np.uint8)
    room = np.empty(size + 2 * _HUGE_PAGE, np.uint8)
    start = -room.ctypes.data % _HUGE_PAGE
    return room[start : start + size].reshape(shape)


def zeros(*shape: int) -> Cells:
    try:
        return np.zeros(shape, np.uint8)
    except ValueError as error:  # NumPy's word for a size that overflows
        raise MemoryError(f"an array of shape {shape} is too large") from error


def empty_rows(*shape: int) -> Cells:
    """Returns room for cells of that shape, in rows of whole 64-bit words."""
    words = (shape[-1] + 63) // 64
    return zeros(*shape[:-1], 8 * words)


def pack(cells: NDArray[Any]) -> Cells:
    packed = np.packbits(cells, axis=-1, bitorder="little")
    if packed.shape[-1] % 8 == 0 and packed.flags.c_contiguous:
        return packed
    rows = empty_rows(*cells.shape)
    rows[:, : packed.shape[-1]] = packed
    return rows


def unpack(rows: Cells, width: int) -> Cells:
    return np.unpackbits(rows, axis=-1, count=width, bitorder="little")
