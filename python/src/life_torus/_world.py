"""World, a board in motion."""

from __future__ import annotations

import os
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arrays, _index
from ._arrays import Cells
from ._index import Index, Span
from ._library import DECLINED, LIMIT, call, coordinate, go, new_number, probability, whole
from ._options import Options, source_of
from ._picture import Picture

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

    Source = str | os.PathLike[str] | ArrayLike | None

Count = SupportsIndex | float
Operation = Literal["or", "xor", "copy", "and", "and_not"]
_OPERATIONS = ("or", "xor", "copy", "and", "and_not")  # as the library numbers them


class World:
    """A board, its rule and its generation. Threads may share one.

    source is a file of any format, the name of a classic pattern, an apgcode, or a
    2-D array of 0 and 1, which is a torus. Without it the board is empty.

    Options:
        rule: such as "B36/S23" or "tlife", in place of the source's.
        board: such as "infinite", "plane" or "torus:80x25" (width first), likewise.
        update, noise, seed: each cell takes its new state with chance update, and is
            then flipped with chance noise. For bounded boards.
        engine, kernel, workers, max_memory (bytes): how it runs. None changes a result.

    world[y, x] reads and writes cells and slices. On a bounded board, indices are as
    in NumPy. On the infinite one they are coordinates, and may be negative.
    |, &, ^ and - combine two Worlds into a new one, and == compares boards and cells.
    """

    __array_ufunc__ = None  # so that array == world is not a quiet conversion

    def __init__(
        self, source: Source = None, *, format: str | None = None, **options: Unpack[Options]
    ) -> None:
        if isinstance(source, str | os.PathLike):
            self._open({"kind": "path", "path": os.fspath(source), "format": format}, options)
        elif format is not None:
            raise TypeError("format applies only to a file")
        elif isinstance(source, World):
            self._open_content(source.dumps("snapshot"), "snapshot", source._options | options)
        elif source is None:
            self._open({}, options)
        else:
            description, cells = _arrays.as_source(_arrays.checked(source))
            self._open(description, options, cells)

    def _open(
        self, source: dict[str, object], options: Options, buffer: Cells | None = None
    ) -> None:
        arguments = source | source_of(options)
        self._options = options.copy()
        self._options.pop("rule", None)  # the board has these from now on
        self._options.pop("board", None)
        self._number = new_number()
        call("open", arguments | {"new": self._number}, given=buffer)

    def _open_content(self, content: bytes, format: str | None, options: Options) -> None:
        source: dict[str, object] = {"kind": "content", "format": format}
        self._open(source, options, np.frombuffer(content, np.uint8))

    def _call(self, operation: str, out: Cells | None = None, **arguments: object) -> Any:
        return call(operation, arguments | {"world": self._number}, out=out)[0]

    def _derive(self, operation: str, **arguments: object) -> World:
        derived = World.__new__(World)
        derived._options = self._options
        derived._number = new_number()
        self._call(operation, None, new=derived._number, **arguments)
        return derived

    # Its life

    def close(self) -> None:
        """Gives the memory back now, as dropping the last reference does."""
        self._call("close")

    def __del__(self) -> None:
        if "_number" in vars(self) and go.loaded and not go.forked:
            go.ltDrop(self._number)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def copy(self) -> World:
        """Returns a World that goes its own way from here."""
        return self._derive("transform")

    __copy__ = copy

    def __deepcopy__(self, _: object) -> World:
        return self.copy()

    def __getstate__(self) -> dict[str, object]:
        return {"_snapshot": self.dumps("snapshot"), "_options": self._options}

    @cached_property
    def _number(self) -> int:
        """Opens an unpickled World at its first use.

        In a forked process that is an error, and a multiprocessing.Pool would wait for
        ever for a worker that met it while unpickling.
        """
        state = vars(self)
        opened = World.__new__(World)
        opened._open_content(state["_snapshot"], "snapshot", self._options)
        del state["_snapshot"]
        number: int = vars(opened).pop("_number")
        return number

    # What it is

    @property
    def generation(self) -> int:
        """The generation reached. Another thread can follow a step with it."""
        generation: int = go.ltGeneration(self._number)
        if generation == DECLINED:
            raise ValueError("the World is closed")
        return generation

    @property
    def population(self) -> int:
        """The number of live cells."""
        population: int = go.ltPopulation(self._number)
        return int(self._call("population")) if population == DECLINED else population

    @cached_property
    def _description(self) -> dict[str, Any]:
        return dict(self._call("describe"))

    @property
    def rule(self) -> str:
        """The rule, in its usual spelling."""
        return str(self._description["rule"])

    @property
    def board(self) -> str:
        """The board, as the option of that name takes it."""
        return str(self._description["board"])

    @property
    def engine(self) -> str:
        """The engine that has the board now."""
        return str(self._call("describe")["engine"])

    @property
    def bounds(self) -> tuple[slice, slice]:
        """The rows and columns of the live cells, so that world[world.bounds] has them all."""
        top, left, bottom, right = self._call("bounds")
        return slice(top, bottom), slice(left, right)

    @property
    def shape(self) -> tuple[int, int]:
        """That of to_numpy()."""
        y, x = self._spans(slice(None))
        return y.length, x.length

    @property
    def hash(self) -> str:
        """A digest of the live cells: the one that the command's --hash prints."""
        return str(self._call("hash"))

    def __repr__(self) -> str:
        if go.ltGeneration(self._number) == DECLINED:
            return "<World, closed>"
        state = f"generation {self.generation}, population {self.population}"
        return f"<World: {self.rule}, {self.board}, {state}>"

    # Its cells

    def _spans(self, index: Index, reach: list[int] | None = None) -> tuple[Span, Span]:
        def live(axis: int) -> tuple[int, int]:
            nonlocal reach
            reach = reach or self._call("bounds")
            return reach[axis], reach[axis + 2]

        y, x = _index.items(index)
        size = self._description
        rows = _index.span(y, size["height"], lambda: live(0))
        return rows, _index.span(x, size["width"], lambda: live(1))

    def _cell(self, index: Index) -> tuple[int, int] | None:
        """Returns x and y, if index is a single cell's."""
        if type(index) is not tuple or len(index) != 2:
            return None
        y, x = index
        if not isinstance(y, int | np.integer) or not isinstance(x, int | np.integer):
            return None
        size = self._description
        return _index.position(x, size["width"]), _index.position(y, size["height"])

    def _read(self, y: Span, x: Span) -> Cells:
        rows = _arrays.empty_rows(y.length, x.length)
        self._call("read", rows, region=_index.region(y, x))
        return _arrays.unpack(rows, x.length)

    def __getitem__(self, index: Index) -> Any:
        """Returns a cell as 0 or 1, or a copy of a slice as an array of uint8."""
        if (cell := self._cell(index)) and (alive := go.ltGet(self._number, *cell)) != DECLINED:
            return alive
        y, x = self._spans(index)
        cells = self._read(y, x)[y.pick, x.pick]
        return cells if cells.ndim else int(cells)

    def __setitem__(self, index: Index, value: ArrayLike) -> None:
        """Writes cells, with NumPy's broadcasting. Filling a slice of any size takes no array."""
        is_cell = isinstance(value, int) and value in (0, 1) and (cell := self._cell(index))
        if is_cell and cell and go.ltSet(self._number, *cell, value) != DECLINED:
            return
        cells = _arrays.checked(value)
        y, x = self._spans(index)
        solid = all(isinstance(s.pick, int) or s.pick.step in (None, 1, -1) for s in (y, x))
        if solid and cells.ndim == 0:
            self._call("fill", region=_index.region(y, x), alive=bool(cells))
            return
        block = np.empty((y.length, x.length), np.uint8) if solid else self._read(y, x)
        block[y.pick, x.pick] = cells
        call(
            "write",
            {"world": self._number, "region": _index.region(y, x)},
            given=_arrays.pack(block),
        )

    __iter__ = None  # the infinite board has no last row

    def to_numpy(self) -> Cells:
        """Returns the board as uint8, [y, x]. Of the infinite board, that is the bounds."""
        return self._read(*self._spans(slice(None)))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a World's cells can only be copied into an array")
        return np.asarray(self.to_numpy(), dtype)

    def paste(self, other: Source, *, y: int = 0, x: int = 0, op: Operation = "or") -> World:
        """Combines another World, or anything that makes one, into this one, and returns this one.

        The top-left corner of its to_numpy() lands at [y, x].
        """
        if op not in _OPERATIONS:
            raise ValueError(f"op must be one of {', '.join(_OPERATIONS)}, not {op!r}")
        world = other if isinstance(other, World) else World(other)
        place = {"x": coordinate(x, "x"), "y": coordinate(y, "y")}
        self._call("paste", None, other=world._number, op=_OPERATIONS.index(op), **place)
        return self

    # New Worlds from it

    def shift(self, *, y: int = 0, x: int = 0) -> World:
        """Returns it moved down by y and right by x. On a torus the cells wrap."""
        return self._derive("transform", kind="shift", x=coordinate(x, "x"), y=coordinate(y, "y"))

    def rotate(self, quarter_turns: int = 1) -> World:
        """Returns it turned clockwise, which np.rot90 counts as negative."""
        return self._derive("transform", kind="rotate", turns=coordinate(quarter_turns, "turns"))

    def flip(self, axis: int) -> World:
        """Returns it with top and bottom swapped for axis 0, or left and right for 1."""
        if axis not in (0, 1, -1, -2):
            raise ValueError(f"axis must be 0 or 1, not {axis}")
        return self._derive("transform", kind="flip_x" if axis % 2 else "flip_y")

    def crop(self, rows: slice, columns: slice) -> World:
        """Returns the cells in two slices. A torus or plane shrinks to them."""
        if rows.step not in (None, 1) or columns.step not in (None, 1):
            raise ValueError("a crop's slices cannot have a step")
        region = _index.region(*self._spans((rows, columns)))
        return self._derive("transform", kind="crop", region=region)

    def _combine(self, other: World, op: Operation) -> World:
        if not isinstance(other, World):
            raise TypeError(f"a World combines with a World, not with {type(other).__name__}")
        return self._derive("combine", other=other._number, op=_OPERATIONS.index(op))

    def __or__(self, other: World) -> World:
        return self._combine(other, "or")

    def __and__(self, other: World) -> World:
        return self._combine(other, "and")

    def __xor__(self, other: World) -> World:
        return self._combine(other, "xor")

    def __sub__(self, other: World) -> World:
        return self._combine(other, "and_not")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, World):
            return NotImplemented
        return bool(self._call("equal", other=other._number))

    # Its future

    def step(self, n: Count = 1) -> World:
        """Advances n generations, and returns this World.

        After KeyboardInterrupt or any error it is at a whole generation.
        """
        count = n if type(n) is int and 0 <= n < LIMIT else whole(n, "n")
        done = go.ltStep(self._number, count)
        if done == 0 or done < count:
            self._call("step", n=count - done)
        return self

    def settle(self, limit: Count | None = None) -> dict[str, int | None]:
        """Advances until the whole board repeats, and returns settled_at and period.

        Both are None if that takes more than limit generations, which the infinite board
        needs: an escaping glider never repeats. See census for that.
        """
        if limit is None and not (self._description["width"] and self._description["height"]):
            raise ValueError("an endless board needs a limit, or census(), since gliders escape")
        return dict(self._call("settle", n=LIMIT - 1 if limit is None else whole(limit, "limit")))

    def trajectory(self, n: Count, every: Count = 1) -> Cells:
        """Advances n generations, and returns those on the way as an array [t, y, x].

        The first and the last are included. On the infinite board the frames cover all
        that the live cells reach.
        """
        run = _run(n, every)
        bounded = self._description["width"] and self._description["height"]
        y, x = self._spans(slice(None), None if bounded else self._call("reach", None, **run))
        frames = 1 - (-run["n"] // run["every"])
        rows = _arrays.empty_rows(frames, y.length, x.length)
        self._call("trajectory", rows, region=_index.region(y, x), **run)
        return _arrays.unpack(rows, x.length)

    def series(self, n: Count, every: Count = 1) -> dict[str, NDArray[Any]]:
        """As trajectory, but returns the columns generation, population and, if the board
        is bounded, density.
        """
        columns = self._call("series", None, **_run(n, every))
        series = {name: np.array(values) for name, values in columns.items()}
        if area := self._description["width"] * self._description["height"]:
            series["density"] = series["population"] / float(area)
        return series

    def identify(self, limit: Count = 10**6) -> dict[str, Any]:
        """Says what the pattern is: kind, period, dx, dy, speed, apgcode, name and more."""
        return dict(self._call("identify", n=whole(limit, "limit", 1)))

    def census(self, limit: Count = 10**6) -> dict[str, Any]:
        """Runs a copy to ash, and returns lifespan, population and objects.

        objects is a list of apgcode, name and count, which pandas.DataFrame takes.
        """
        return dict(self._call("census", n=whole(limit, "limit", 1)))

    # Files and pictures

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Writes it, whole or not at all, in the format that the extension names, or else RLE."""
        self._call("save", path=os.fspath(path), format=format)

    def dumps(self, format: str = "rle") -> bytes:
        """Returns what save would write."""
        return call("encode", {"world": self._number, "format": format})[1]

    def draw(
        self, *, scale: int | str = "auto", grid: bool = False, light: bool = False
    ) -> Picture:
        """Returns a PNG. scale is the pixels for each cell, or a fraction such as "1/16"."""
        look = {"scale": str(scale), "grid": grid, "light": light}
        return Picture(call("encode", {"world": self._number, "format": "png"} | look)[1], "png")

    def animate(
        self,
        n: Count,
        every: Count = 1,
        *,
        fps: float = 20,
        scale: int | str = "auto",
        grid: bool = False,
        light: bool = False,
        label: bool = False,
    ) -> Picture:
        """Returns a GIF of the next n generations. The World stays where it is."""
        look = {"scale": str(scale), "grid": grid, "light": light, "label": label, "fps": fps}
        return Picture(call("animate", {"world": self._number} | _run(n, every) | look)[1], "gif")

    def _repr_png_(self) -> bytes:
        return self.draw().data


def _run(n: Count, every: Count) -> dict[str, int]:
    return {"n": whole(n, "n"), "every": whole(every, "every", 1)}


def load(source: Source, *, format: str | None = None, **options: Unpack[Options]) -> World:
    """Returns the World of a file, a classic pattern's name, an apgcode or an array."""
    return World(source, format=format, **options)


def loads(content: str | bytes, *, format: str | None = None, **options: Unpack[Options]) -> World:
    """Returns the World of a file's content, such as "bo$2bo$3o!"."""
    world = World.__new__(World)
    world._open_content(content.encode() if isinstance(content, str) else content, format, options)
    return world


def soup(shape: int | tuple[int, int], density: float = 0.5, **options: Unpack[Options]) -> World:
    """Returns a random torus of shape (height, width), or a square one.

    The same shape, density and seed give the same cells as the command's --soup.
    """
    height, width = size_of(shape)
    source = {"width": width, "height": height, "density": probability(density, "density")}
    world = World.__new__(World)
    world._open({"kind": "soup", **source}, options)
    return world


def size_of(shape: int | tuple[int, int]) -> tuple[int, int]:
    height, width = shape if isinstance(shape, tuple) else (shape, shape)
    return whole(height, "the height", 1), whole(width, "the width", 1)
