"""The library's side of a World."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arguments import Options, source_of, whole
from ._arrays import Cells
from ._library import call, go, new_number


class Handle:
    """The number under which the library keeps a World, until this is dropped.

    The number is picked here, so that the World can be dropped even if the call that
    made it was interrupted.
    """

    def __init__(self, options: Options) -> None:
        self.number = new_number()
        self.options = options.copy()
        self.options.pop("rule", None)  # the board has these from now on
        self.options.pop("board", None)
        self.options.pop("rules", None)

    def __del__(self) -> None:
        if go.loaded and not go.forked:
            go.ltDrop(self.number)

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self.content("encode", format="snapshot"), self.options)

    def call(
        self,
        operation: str,
        *,
        given: NDArray[Any] | None = None,
        out: Cells | None = None,
        **arguments: object,
    ) -> Any:
        """Returns the result of an operation on the World."""
        return call(operation, arguments | {"world": self.number}, given=given, out=out).result

    def content(self, operation: str, **arguments: object) -> bytes:
        """Returns the file that an operation on the World writes."""
        return bytes(call(operation, arguments | {"world": self.number}).content)

    def derive(self, operation: str, **arguments: Any) -> Handle:
        """Returns the new World that an operation makes."""
        derived = Handle(self.options)
        self.call(operation, new=derived.number, **arguments)
        return derived

    @cached_property
    def size(self) -> tuple[int, int]:
        """The board's height and width, either of which is 0 if it is endless."""
        description = self.call("describe")
        return description["height"], description["width"]

    @cached_property
    def states(self) -> int:
        """How many the rule has."""
        return int(self.call("describe")["states"])


def open_source(source: dict[str, object], options: Options, given: Cells | None = None) -> Handle:
    """Makes a World from one of the sources that internal/app/capi/open.go lists."""
    handle = Handle(options)
    call("open", source | source_of(options) | {"new": handle.number}, given=given)
    return handle


def open_content(content: bytes, format: str | None, options: Options, skip: int = 0) -> Handle:
    given = np.frombuffer(content, np.uint8)
    source: dict[str, object] = {"kind": "content", "format": format, "skip": whole(skip, "skip")}
    return open_source(source, options, given)


def _unpickle(snapshot: bytes, options: Options) -> Handle:
    # A multiprocessing.Pool would wait for ever for a worker that failed while unpickling,
    # so in a forked process the error is left to the World's first use.
    return Handle(options) if go.forked else open_content(snapshot, "snapshot", options)
