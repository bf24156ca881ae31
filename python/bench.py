"""Prints the Python package's rows of `make bench`. The argument is the command's binary."""

import json
import subprocess
import sys
import timeit
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import life_torus as lt


def numpy_step(cells: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Sums in bytes, along one axis and then the other."""
    padded = np.pad(cells, 1, mode="wrap")
    columns = padded[:-2] + padded[1:-1]
    columns += padded[2:]
    around = columns[:, :-2] + columns[:, 1:-1]
    around += columns[:, 2:]
    around -= cells
    around |= cells
    after: NDArray[np.uint8] = (around == 3).view(np.uint8)
    return after


def race(*jobs: Callable[[], float], turns: int = 9) -> list[float]:
    """Runs the jobs in turn, and returns the least seconds of each."""
    times = [[job() for job in jobs] for _ in range(turns)]
    return [min(column) for column in zip(*times, strict=True)]


def timed(job: Callable[[], object], number: int = 1) -> Callable[[], float]:
    return lambda: timeit.timeit(job, number=number) / number


def row(what: str, measured: str, result: float, unit: str, sign: str, bound: float) -> None:
    met = result >= bound if sign == "≥" else result <= bound
    verdict = "met" if met else "**missed**"
    print(
        f"| Python: {what} | {measured} | {result:.3g}{unit} | {sign} {bound}{unit} | {verdict} |"
    )


def main(program: str) -> None:
    small = lt.soup(32)
    calls: dict[str, Callable[[], object]] = {
        "world.step(1)": lambda: small.step(1),
        "world.population": lambda: small.population,
        "world[y, x]": lambda: small[3, 4],
    }
    for name, job in calls.items():
        row(f"`{name}`", "32x32", 1e6 * race(timed(job, 5000))[0], " µs", "≤", 5)

    cells = lt.soup(4096).to_numpy()
    assert np.array_equal(lt.step(cells), numpy_step(cells))
    ours, theirs = race(timed(lambda: lt.step(cells)), timed(lambda: numpy_step(cells)))
    measured = f"{ours * 1e3:.3g} ms against {theirs * 1e3:.3g} ms"
    row("`step(array, 1)` at 4096x4096, over NumPy", measured, theirs / ours, "×", "≥", 5)

    def command() -> float:
        stats = subprocess.check_output([program, "--soup", "4096x4096", "-n", "1000"])
        return float(json.loads(stats)["seconds"])

    def in_python() -> float:
        world = lt.load(cells)
        return timed(lambda: world.step(1000))()

    ours, whole, theirs = race(in_python, timed(lambda: lt.step(cells, 1000)), command)
    for what, seconds in [("`world.step(1000)`", ours), ("`step(array, 1000)`", whole)]:
        measured = f"{seconds * 1e3:.3g} ms against {theirs * 1e3:.3g} ms"
        row(f"{what}, over the command's stepping", measured, seconds / theirs, "×", "≤", 1.1)


if __name__ == "__main__":
    main(sys.argv[1])
