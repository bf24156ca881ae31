"""Conway's Game of Life, and its kin, at the speed of life-torus.

>>> import life_torus as lt
>>> after = lt.step(array, 1000)     # a 2-D array is a torus, and a 3-D one many
>>> world = lt.load("gosper-gun")    # a file, a name, an apgcode or an array
>>> world.step(10**9).population

As in NumPy, a shape is (height, width) and an index is [y, x].
"""

from ._batches import series, settle, step, trajectory
from ._load import load, loads, soup
from ._objects import census, identify
from ._picture import Picture
from ._studies import ensemble, patterns, search
from ._world import World, from_coordinates

__all__ = [
    "Picture",
    "World",
    "census",
    "ensemble",
    "from_coordinates",
    "identify",
    "load",
    "loads",
    "patterns",
    "search",
    "series",
    "settle",
    "soup",
    "step",
    "trajectory",
]
