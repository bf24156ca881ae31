"""World, a board in motion."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arrays, _cells, _index, _parts
from ._arguments import (
    LIMIT,
    Count,
    Every,
    Options,
    coordinate,
    is_content,
    run_of,
    states_of,
    whole,
)
from ._arrays import Cells
from ._batches import size_in, with_shares
from ._cells import EVERYTHING
from ._handle import Handle, open_content, open_source
from ._index import Index
from ._library import DECLINED, call, go, path_of
from ._picture import Picture

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

Source = str | os.PathLike[str] | ArrayLike | None
Operation = Literal["or", "xor", "copy", "and", "and_not"]
_OPERATIONS = get_args(Operation)  # in the order that the library numbers them
_EVERY_STATE = "/2/256"  # a rule


class World:
    """A board, its rule and its generation. Threads may share one.

    source is a file of any format, the name of a classic pattern, an apgcode, or a
    2-D array of 0 and 1, which is a torus. Without it the board is empty.

    Options:
        format, skip: a file's format, such as "xy", and how many lines to pass over first.
        rule: such as "B36/S23", "StarWars" or a .rule file's path, in place of the source's.
            Under one with more than two states, cells are those states, in and out.
        rules: a folder in which to look for rule tables by name, before Golly's.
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
        self,
        source: Source = None,
        *,
        format: str | None = None,
        skip: int = 0,
        **options: Unpack[Options],
    ) -> None:
        if isinstance(source, str) and is_content(source):
            raise FileNotFoundError("that is no file or name; for a pattern's text, use loads")
        if isinstance(source, str | os.PathLike):
            file: dict[str, object] = {"kind": "path", "path": path_of(source), "format": format}
            self._handle = open_source(file | {"skip": whole(skip, "skip")}, options)
        elif format is not None or skip:
            raise TypeError("format and skip apply only to a file")
        elif isinstance(source, World):
            options = source._handle.options | options
            self._handle = open_content(source.dumps("snapshot"), "snapshot", options)
        elif source is None:
            self._handle = open_source({}, options)
        else:
            cells = _arrays.checked(source, states_of(options))
            if cells.ndim != 2:
                raise ValueError(f"a board must be a 2-D array, not one of shape {cells.shape}")
            self._handle = open_source({"kind": "array"} | size_in(cells), options, cells)

    def _derive(self, operation: str, **arguments: object) -> World:
        return world_of(self._handle.derive(operation, **arguments))

    def _operand(self, source: World | Source) -> Handle:
        """Returns cells to use on this World. If it has more states, so may an array."""
        if isinstance(source, World):
            return source._handle
        is_array = source is not None and not isinstance(source, str | os.PathLike)
        takes_states = is_array and self._handle.states > 2
        return World(source, rule=_EVERY_STATE if takes_states else None)._handle

    # Closing and copying

    def close(self) -> None:
        """Gives the memory back now, as dropping the last reference does."""
        self._handle.call("close")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def copy(self) -> World:
        """Returns a World with the same cells and options, which is independent of this one."""
        return self._derive("transform")

    __copy__ = copy

    def __deepcopy__(self, _: object) -> World:
        return self.copy()

    # What it is

    @property
    def generation(self) -> int:
        """The generation reached. Another thread can follow a step with it."""
        generation: int = go.ltGeneration(self._handle.number)
        if generation == DECLINED:
            raise ValueError("the World is closed")
        return generation

    @property
    def population(self) -> int:
        """The number of live cells."""
        population: int = go.ltPopulation(self._handle.number)
        return int(self._handle.call("population")) if population == DECLINED else population

    @property
    def rule(self) -> str:
        """The rule, in its usual spelling."""
        return str(self._handle.call("describe")["rule"])

    @property
    def board(self) -> str:
        """The board, as the option of that name takes it."""
        return str(self._handle.call("describe")["board"])

    @property
    def engine(self) -> str:
        """The engine that has the board now."""
        return str(self._handle.call("describe")["engine"])

    @property
    def bounds(self) -> tuple[slice, slice]:
        """The rows and columns of the cells that are not 0, so world[world.bounds] has all."""
        top, left, bottom, right = self._handle.call("bounds")
        return slice(top, bottom), slice(left, right)

    @property
    def shape(self) -> tuple[int, int]:
        """That of to_numpy()."""
        y, x = _cells.spans(self._handle, EVERYTHING)
        return y.length, x.length

    @property
    def hash(self) -> str:
        """A digest of the live cells: the one that the command's --hash prints."""
        return str(self._handle.call("hash"))

    def __repr__(self) -> str:
        if go.ltGeneration(self._handle.number) == DECLINED:
            return "<World, closed>"
        state = f"generation {self.generation}, population {self.population}"
        return f"<World: {self.rule}, {self.board}, {state}>"

    # Its cells

    def __getitem__(self, index: Index) -> Any:
        """Returns a cell's state, or a copy of a slice as an array of uint8."""
        return _cells.get(self._handle, index)

    def __setitem__(self, index: Index, value: ArrayLike) -> None:
        """Writes cells, with NumPy's broadcasting. Filling a slice of any size takes no array."""
        _cells.put(self._handle, index, value)

    __iter__ = None  # the infinite board has no last row

    def to_numpy(self) -> Cells:
        """Returns the board as uint8, [y, x]. Of the infinite board, that is the bounds."""
        return _cells.read(self._handle, *_cells.spans(self._handle, EVERYTHING))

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
        source = self._operand(other)
        self._handle.call(
            "paste",
            other=source.number,
            region=_index.region(*_cells.spans(source, EVERYTHING)),
            op=_OPERATIONS.index(op),
            x=coordinate(x, "x"),
            y=coordinate(y, "y"),
        )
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
        region = _index.region(*_cells.spans(self._handle, (rows, columns)))
        return self._derive("transform", kind="crop", region=region)

    def _combine(self, other: World, op: Operation) -> World:
        if not isinstance(other, World):
            raise TypeError(f"a World combines with a World, not with {type(other).__name__}")
        return self._derive("combine", other=other._handle.number, op=_OPERATIONS.index(op))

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
        return bool(self._handle.call("equal", other=other._handle.number))

    # Its future

    def step(self, n: Count = 1) -> World:
        """Advances n generations, and returns this World.

        After KeyboardInterrupt or any error it is at a whole generation.
        """
        count = n if type(n) is int and 0 <= n < LIMIT else whole(n, "n")
        done = go.ltStep(self._handle.number, count)
        if done == 0 or done < count:
            self._handle.call("step", n=count - done)
        return self

    def settle(self, limit: Count | None = None) -> dict[str, int | None]:
        """Advances until the whole board repeats, and returns settled_at and period.

        Both are None if that takes more than limit generations, which the infinite board
        needs: an escaping glider never repeats. See census for that.
        """
        if limit is None and not all(self._handle.size):
            raise ValueError("an endless board needs a limit, or census(), since gliders escape")
        return dict(
            self._handle.call("settle", n=LIMIT - 1 if limit is None else whole(limit, "limit"))
        )

    def trajectory(self, n: Count, every: Every = 1) -> Cells:
        """Advances n generations, and returns those on the way as an array [t, y, x].

        The first and the last are included. every may be "log", for ten to a decade. On the
        infinite board the frames cover all that the live cells reach.
        """
        run = run_of(n, every)
        frames = call("count_stops", run).result
        reach = None
        if not all(self._handle.size):
            _arrays.empty_rows(frames, *self.shape)  # to fail now, if even these are too many
            reach = self._handle.call("reach", **run)
        y, x = _cells.spans(self._handle, EVERYTHING, reach)
        shape = frames, y.length, x.length
        return _cells.read_by(self._handle, "trajectory", shape, region=_index.region(y, x), **run)

    def series(
        self, n: Count, every: Every = 1, *, activity: bool = False
    ) -> dict[str, NDArray[Any]]:
        """As trajectory, but returns the columns generation, population and, if the board
        is bounded, density.

        activity adds the births and deaths of the step that led to each row, and their sum
        over the area. They are NaN in the first row.
        """
        columns = self._handle.call("series", activity=bool(activity), **run_of(n, every))
        height, width = self._handle.size
        return with_shares({name: np.array(v) for name, v in columns.items()}, height * width)

    def identify(self, limit: Count = 10**6) -> dict[str, Any]:
        """Says what the pattern is: kind, period, dx, dy, speed, apgcode, name and more."""
        return dict(self._handle.call("identify", n=whole(limit, "limit", 1)))

    def census(self, limit: Count = 10**6) -> dict[str, Any]:
        """Runs a copy to ash, and returns lifespan, population and objects.

        objects is a list of apgcode, name (or None) and count, which pandas.DataFrame takes.
        """
        return dict(self._handle.call("census", n=whole(limit, "limit", 1)))

    # Its parts

    def objects(self, limit: Count = 10**6) -> list[dict[str, Any]]:
        """Runs a copy to ash, and lists each object: apgcode, name, x, y, phase and more."""
        return list(self._handle.call("places", n=whole(limit, "limit", 1)))

    def coordinates(self) -> _parts.Coordinates:
        """Returns the live cells as an (N, 2) array of [y, x], as np.argwhere would."""
        return _parts.coordinates(self._handle)

    def components(self) -> list[_parts.Coordinates]:
        """Returns the coordinates of each set of cells that touch at a side or a corner."""
        return _parts.components(self._handle)

    def find(
        self,
        needle: World | Source,
        *,
        any_orientation: bool = False,
        any_phase: bool = False,
        limit: Count = 10**7,
    ) -> list[dict[str, Any]]:
        """Lists where needle occurs with dead cells all round it: x, y, phase, flip and rotate."""
        wanted = self._operand(needle)
        match = _parts.matching(any_orientation, any_phase, limit)
        return list(self._handle.call("find", needle=wanted.number, match=match))

    def replace(
        self,
        old: World | Source,
        new: World | Source,
        *,
        any_orientation: bool = False,
        any_phase: bool = False,
        limit: Count = 10**7,
    ) -> World:
        """Returns it with new, or for None nothing, wherever find would list old."""
        needle, substitute = self._operand(old), self._operand(new)
        return self._derive(
            "replace",
            needle=needle.number,
            substitute=substitute.number,
            match=_parts.matching(any_orientation, any_phase, limit),
        )

    # Files and pictures

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Writes it, whole or not at all, in the format that the extension names, or else RLE."""
        self._handle.call("save", path=path_of(path), format=format)

    def dumps(self, format: str = "rle") -> bytes:
        """Returns what save would write."""
        return self._handle.content("encode", format=format)

    def draw(
        self, *, scale: int | str = "auto", grid: bool = False, light: bool = False
    ) -> Picture:
        """Returns a PNG. scale is the pixels for each cell, or a fraction such as "1/16"."""
        data = self._handle.content(
            "encode", format="png", scale=str(scale), grid=grid, light=light
        )
        return Picture(data, "png")

    def animate(
        self,
        n: Count,
        every: Every = 1,
        *,
        fps: float = 20,
        scale: int | str = "auto",
        grid: bool = False,
        light: bool = False,
        label: bool = False,
    ) -> Picture:
        """Returns a GIF of the next n generations. The World stays where it is."""
        look = {"scale": str(scale), "grid": grid, "light": light, "label": label, "fps": fps}
        return Picture(self._handle.content("animate", **run_of(n, every), **look), "gif")

    def _repr_png_(self) -> bytes:
        return self.draw().data


def from_coordinates(cells: ArrayLike, **options: Unpack[Options]) -> World:
    """Returns a World with a live cell at each [y, x] of an (N, 2) array.

    The board is infinite unless an option names another.
    """
    return world_of(_parts.with_cells(World(None, **options)._handle, cells))


def world_of(handle: Handle) -> World:
    world = World.__new__(World)
    world._handle = handle
    return world
