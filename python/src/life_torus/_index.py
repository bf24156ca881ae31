"""Turns world[y, x] into a rectangle of cells."""

import operator
from collections.abc import Callable
from typing import NamedTuple, SupportsIndex

from ._arguments import LIMIT

Item = SupportsIndex | slice
Index = Item | tuple[Item, Item]


class Span(NamedTuple):
    """The coordinates that an index reaches along one axis."""

    start: int
    stop: int
    pick: int | slice
    """What to take of the cells from start up to stop."""

    @property
    def length(self) -> int:
        return self.stop - self.start


def position(item: SupportsIndex, size: int) -> int:
    """Returns a cell's coordinate along an axis of that size, which is 0 if it is endless."""
    try:
        number = operator.index(item)
    except TypeError:
        kind = type(item).__name__
        raise TypeError(f"a World takes ints and slices, not {kind}; index to_numpy()") from None
    if size and -size <= number < size:
        return number % size
    if not size and -LIMIT < number < LIMIT:
        return number
    raise IndexError(f"index {number} is out of bounds for an axis of size {size or '2**63'}")


def span(item: Item, size: int, live: Callable[[], tuple[int, int]]) -> Span:
    """On an endless axis, a slice's open ends are those of the live cells."""
    if not isinstance(item, slice):
        at = position(item, size)
        return Span(at, at + 1, 0)
    if size:
        taken = range(size)[item]
    else:
        step = 1 if item.step is None else item.step
        start, stop = live() if item.start is None or item.stop is None else (0, 0)
        if step < 0:
            start, stop = stop - 1, start - 1
        start = start if item.start is None else item.start
        taken = range(start, stop if item.stop is None else item.stop, step)
    if not taken:
        return Span(0, 0, slice(None))
    first, last = sorted((position(taken[0], size), position(taken[-1], size)))
    return Span(first, last + 1, slice(None, None, taken.step))


def items(index: Index) -> tuple[Item, Item]:
    parts = index if isinstance(index, tuple) else (index, slice(None))
    if len(parts) != 2:
        raise IndexError(f"a World has 2 axes, [y, x], but {len(parts)} were indexed")
    y, x = (slice(None) if part is Ellipsis else part for part in parts)  # type: ignore[comparison-overlap]
    return y, x


def region(y: Span, x: Span) -> list[int]:
    return [y.start, x.start, y.stop, x.stop]
