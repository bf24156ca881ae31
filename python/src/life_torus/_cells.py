"""Reads and writes world[y, x]."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _index
from ._arrays import Cells
from ._handle import Handle
from ._index import Index, Span
from ._library import DECLINED, go

EVERYTHING = slice(None)


def spans(world: Handle, index: Index, live: list[int] | None = None) -> tuple[Span, Span]:
    """Returns the rows and columns of an index. On an endless axis, a slice's open ends are
    those of the region live, or else of the live cells.
    """

    def ends(axis: int) -> tuple[int, int]:
        nonlocal live
        live = live or world.call("bounds")
        return live[axis], live[axis + 2]

    y, x = _index.items(index)
    height, width = world.size
    return _index.span(y, height, lambda: ends(0)), _index.span(x, width, lambda: ends(1))


def read(world: Handle, y: Span, x: Span) -> Cells:
    """Returns all the cells that two spans reach."""
    return read_by(world, "read", (y.length, x.length), region=_index.region(y, x))


def read_by(world: Handle, operation: str, shape: tuple[int, ...], **arguments: Any) -> Cells:
    """Returns the cells that an operation gives: as bits, or under more states as bytes."""
    out = _arrays.zeros(*shape) if world.states > 2 else _arrays.empty_rows(*shape)
    world.call(operation, out=out, **arguments)
    return out if world.states > 2 else _arrays.unpack(out, shape[-1])


def _single(world: Handle, index: Index) -> tuple[int, int] | None:
    """Returns x and y, if index is a single cell's."""
    if type(index) is not tuple or len(index) != 2:
        return None
    y, x = index
    if not isinstance(y, int | np.integer) or not isinstance(x, int | np.integer):
        return None
    height, width = world.size
    return _index.position(x, width), _index.position(y, height)


def get(world: Handle, index: Index) -> Any:
    if cell := _single(world, index):
        state = go.ltGet(world.number, *cell)
        if state != DECLINED:
            return state
    y, x = spans(world, index)
    cells = read(world, y, x)[y.pick, x.pick]
    return cells if cells.ndim else int(cells)


def put(world: Handle, index: Index, value: ArrayLike) -> None:
    if isinstance(value, int | np.integer | np.bool_) and 0 <= value < world.states:
        cell = _single(world, index)
        if cell and go.ltSet(world.number, *cell, int(value)) != DECLINED:
            return
    cells = _arrays.checked(value, world.states)
    y, x = spans(world, index)
    region = _index.region(y, x)
    solid = all(isinstance(s.pick, int) or s.pick.step in (None, 1, -1) for s in (y, x))
    if solid and cells.ndim == 0:
        world.call("fill", region=region, state=int(cells))
        return
    block = np.empty((y.length, x.length), np.uint8) if solid else read(world, y, x)
    block[y.pick, x.pick] = cells
    world.call("write", given=block if world.states > 2 else _arrays.pack(block), region=region)
