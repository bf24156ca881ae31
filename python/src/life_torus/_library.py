"""Calls into the Go library, whose side of this is internal/app/capi."""

import base64
import ctypes
import inspect
import itertools
import json
import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

DECLINED = -1
"""What a quick function answers if the job needs a full call."""

_EXCEPTIONS: dict[str, type[Exception]] = {
    "value": ValueError,
    "type": TypeError,
    "memory": MemoryError,
    "missing": FileNotFoundError,
    "permission": PermissionError,
    "system": OSError,
    "internal": RuntimeError,
}

_INT, _ADDRESS, _TEXT, _BOOL = ctypes.c_int64, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_bool
_SIGNATURES = {
    "ltStart": (_INT, _TEXT, _TEXT, _ADDRESS, _INT, _ADDRESS, _INT, _BOOL),
    "ltWait": (_INT,),
    "ltReply": (_INT, _ADDRESS, _INT),
    "ltEnd": (_INT,),
    "ltDrop": (_INT,),
    "ltStep": (_INT, _INT),
    "ltGeneration": (_INT,),
    "ltPopulation": (_INT,),
    "ltGet": (_INT, _INT, _INT),
    "ltSet": (_INT, _INT, _INT, ctypes.c_uint8),
}


class _Go:
    """The library's functions, as attributes.

    It is loaded at the first use, so that a process which has only imported the
    package can still fork. Go's threads do not survive a fork.
    """

    def __init__(self) -> None:
        self.loaded = False
        self.forked = False

    def __getattr__(self, name: str) -> Any:
        if name not in _SIGNATURES:
            raise AttributeError(name)
        if self.forked:
            raise RuntimeError(
                "life_torus cannot run in a process that was forked after it was first used; "
                "use a batch, threads or joblib, which all run in parallel; "
                'in a script, multiprocessing.get_context("spawn") also works'
            )
        self.loaded = True
        function = getattr(ctypes.CDLL(str(Path(__file__).with_name("liblife-torus.so"))), name)
        function.argtypes = _SIGNATURES[name]
        function.restype = _INT
        setattr(self, name, function)
        return function

    def after_fork(self) -> None:
        self.forked = self.loaded
        for name in _SIGNATURES:
            vars(self).pop(name, None)


go = _Go()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=go.after_fork)

new_number = itertools.count(1).__next__
"""Returns a number that no other call or World has."""


class Reply(NamedTuple):
    result: Any
    content: memoryview
    """A file or an array, from the operations that write one."""


def call(
    operation: str,
    arguments: Mapping[str, object],
    *,
    given: NDArray[Any] | None = None,
    out: NDArray[Any] | None = None,
    brief: bool = False,
) -> Reply:
    """Returns an operation's reply, or raises its error.

    It reads the array given and fills out, which are in C order. Unless it is brief, a signal
    can interrupt it.
    """
    text = _to_json(arguments).encode()
    number, end = new_number(), go.ltEnd
    try:
        size = go.ltStart(number, operation.encode(), text, *_extent(given), *_extent(out), brief)
        while size < 0:
            size = go.ltWait(number)
        answer = bytearray(size)
        go.ltReply(number, ctypes.byref(ctypes.c_char.from_buffer(answer)), size)
    finally:
        end(number)
    newline = answer.rindex(b"\n")
    reply = json.loads(answer[newline + 1 :].decode())
    if "error" in reply:
        raise _EXCEPTIONS[reply["error"]["kind"]](reply["error"]["message"])
    for note in reply.get("notes", ()):
        warnings.warn(note, stacklevel=_users_level())
    return Reply(reply["result"], memoryview(answer)[:newline])


def _users_level() -> int:
    """Returns the stacklevel, for its caller, of the first line outside this package."""
    level, frame = 0, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level += 1
        frame = frame.f_back
    return level


def path_of(path: str | os.PathLike[str]) -> str:
    """Returns a path as the library takes it: its bytes, which need not be Unicode."""
    return base64.b64encode(os.fsencode(path)).decode()


def _plain(value: object) -> object:
    """Returns a NumPy scalar as Python's own."""
    if not isinstance(value, np.generic):
        raise TypeError(f"unexpected argument {value!r}")
    return value.item()


_to_json = json.JSONEncoder(allow_nan=False, default=_plain).encode


def _extent(buffer: NDArray[Any] | None) -> tuple[int | None, int]:
    return (None, 0) if buffer is None else (buffer.ctypes.data, buffer.nbytes)
