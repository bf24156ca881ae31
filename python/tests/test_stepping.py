import numpy as np
import pytest

import life_torus as lt

GLIDER = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], np.uint8)


def naive(cells, n=1, birth=(3,), survival=(2, 3), torus=True):
    cells = cells.astype(int)
    height, width = cells.shape
    for _ in range(n):
        padded = np.pad(cells, 1, mode="wrap" if torus else "constant")
        around = sum(padded[y : y + height, x : x + width] for y in range(3) for x in range(3))
        around -= cells
        cells = np.where(cells, np.isin(around, survival), np.isin(around, birth)).astype(int)
    return cells


def random_cells(*shape):
    return np.random.default_rng(sum(shape)).integers(0, 2, shape, np.uint8)


@pytest.mark.parametrize("shape", [(1, 1), (2, 7), (9, 63), (5, 64), (70, 65), (33, 200)])
def test_step_is_the_naive_step(shape):
    cells = random_cells(*shape)
    assert np.array_equal(lt.step(cells, 5), naive(cells, 5))
    assert np.array_equal(lt.step(cells, 3, board="plane"), naive(cells, 3, torus=False))
    assert np.array_equal(lt.step(cells, 4, rule="B36/S23"), naive(cells, 4, birth=(3, 6)))


@pytest.mark.parametrize("dtype", [bool, "u1", "i1", ">i4", "u8", "f2", "f8", complex, object])
def test_any_dtype_order_and_stride_is_taken_and_left_alone(dtype):
    whole = random_cells(40, 128).astype(dtype)
    for cells in [whole, np.asfortranarray(whole), whole[::-2, 3::3], whole.T]:
        before = cells.copy()
        cells.flags.writeable = False
        after = lt.step(cells, 2)
        assert after.dtype == cells.dtype
        assert np.array_equal(after, naive(before == 1, 2))
        assert np.array_equal(lt.load(cells).to_numpy(), before)
        assert np.array_equal(cells, before)


@pytest.mark.parametrize(
    ("error", "message", "job"),
    [
        (ValueError, r"at \(0, 1\) is 2", lambda: lt.step([[0, 2]])),
        (ValueError, "is -1", lambda: lt.step(np.array([[-1]], "i1"))),
        (ValueError, "is 9", lambda: lt.load(np.array([[9]], "u1"))),
        (ValueError, "is nan", lambda: lt.step([[np.nan]])),
        (ValueError, "2-D", lambda: lt.step([0, 1])),
        (ValueError, "at least 1x1", lambda: lt.step(np.zeros((0, 3)))),
        (TypeError, "dtype", lambda: lt.step([["a"]])),
        (ValueError, "n must be", lambda: lt.step(GLIDER, -1)),
        (ValueError, "n must be", lambda: lt.load("glider").step(2**64 + 1)),
        (ValueError, "whole", lambda: lt.load("glider").step(1.5)),
        (ValueError, "would not fit", lambda: lt.step(GLIDER, board="infinite")),
        (ValueError, "B9", lambda: lt.step(GLIDER, rule="B9/S")),
        (ValueError, "abacus", lambda: lt.load("glider", engine="abacus")),
        (ValueError, "format", lambda: lt.load("glider").dumps("abacus")),
        (ValueError, "bounded", lambda: lt.load("glider", noise=0.1)),
        (ValueError, "needs a limit", lambda: lt.load("glider").settle()),
        (TypeError, "lose its rule", lambda: lt.step(lt.soup(5, rule="HighLife"))),
        (ValueError, "^every: ", lambda: lt.soup(5).animate(10, "linear")),
        (ValueError, "two states", lambda: lt.soup(5, rule="BriansBrain").find([[1, 2]])),
        (TypeError, "ruel", lambda: lt.step(GLIDER, ruel="B3/S23")),
        (FileNotFoundError, "missing.rle", lambda: lt.load("missing.rle")),
        (FileNotFoundError, "folder", lambda: lt.load("glider").save("no/such/folder.rle")),
        (MemoryError, "limit", lambda: lt.soup(10**7)),
        (MemoryError, "too large", lambda: lt.load("gosper-gun").step(10**15).to_numpy()),
        (MemoryError, "shape", lambda: lt.load("glider").trajectory(10**18)),
        (TypeError, "every must be", lambda: lt.soup(5).series(10, None)),
        (TypeError, "^engine must be a string", lambda: lt.load("glider", engine=1)),
        (TypeError, "^seed must be a string", lambda: lt.search(1, 10)),
        (MemoryError, "series", lambda: lt.World().series(10**15)),
        (TypeError, "ints and slices", lambda: lt.soup(5)[np.eye(5) == 1]),
        (IndexError, "out of bounds", lambda: lt.soup(5)[5, 0]),
    ],
)
def test_bad_input_raises_the_fitting_exception(error, message, job):
    with pytest.raises(error, match=message):
        job()


def test_a_bool_may_be_stored_as_any_byte():
    cells = random_cells(6, 70)
    assert np.array_equal(lt.step((255 * cells).view(bool)), naive(cells))


def test_a_large_array_comes_back_whole():
    tile = random_cells(30, 70)
    assert np.array_equal(lt.step(np.tile(tile, (100, 41))), np.tile(naive(tile), (100, 41)))


def test_counts_are_exact():
    world = lt.load("gosper-gun").step(30 * 10**16)
    assert world.generation == 30 * 10**16
    assert world.population == 36 + 5 * 10**16  # a glider every 30 generations
    vast = lt.World(engine="hashlife")
    vast[0 : 2**40, 0 : 2**40] = 1
    assert vast.population == 2**80


def test_indices_are_numpys():
    cells = random_cells(20, 150)
    world = lt.load(cells)
    for index in [
        np.s_[3, 4], np.s_[-1, -2], np.s_[np.int64(2), 70], np.s_[5], np.s_[:, 64], np.s_[..., 1],
        np.s_[2:9, 60:130], np.s_[::-1, 100:3:-7], np.s_[5:5, :], np.s_[15:99, -3:],
    ]:  # fmt: skip
        assert np.array_equal(world[index], cells[index])
        for value in [1, 1 - cells[index], False]:
            world[index] = value
            cells[index] = value
            assert np.array_equal(world.to_numpy(), cells)


def test_the_infinite_board_takes_coordinates():
    world = lt.World()
    world[-10:-7, -1:2] = GLIDER
    world.step(40)
    assert world.bounds == np.s_[0:3, 9:12]
    assert np.array_equal(world.to_numpy(), GLIDER)
    assert np.array_equal(world[::-1, 9:], GLIDER[::-1])
    assert lt.World().to_numpy().shape == (0, 0)


def test_transforms_and_set_operations():
    a, b = random_cells(9, 70), random_cells(70, 9).T
    first, second = lt.load(a), lt.load(b)
    for world, want in [
        (first.rotate(), np.rot90(a, -1)),
        (first.flip(0), a[::-1]),
        (first.flip(1), a[:, ::-1]),
        (first.shift(y=2, x=-5), np.roll(a, (2, -5), (0, 1))),
        (first.crop(slice(1, 4), slice(60, None)), a[1:4, 60:]),
        (first | second, a | b),
        (first & second, a & b),
        (first ^ second, a ^ b),
        (first - second, a > b),
        (first.copy().paste(second, op="copy"), b),
    ]:
        assert np.array_equal(world, want)
    assert first == lt.load(a)
    assert first != second
    assert lt.World().paste("glider", y=5, x=-7).bounds == np.s_[5:8, -7:-4]


def test_a_paste_is_of_what_to_numpy_gives():
    tube = lt.World(board="tube:infx10")
    tube[4:7, 20:23] = GLIDER
    assert np.array_equal(lt.World().paste(tube)[0:10, 0:3], tube.to_numpy())
    glider = lt.load("glider")
    assert np.array_equal(glider.paste(glider, x=3), np.hstack([GLIDER, GLIDER]))


def test_trajectories_and_series():
    cells = random_cells(12, 66)
    want = np.array([naive(cells, n) for n in (0, 3, 6, 7)])
    world = lt.load(cells)
    assert np.array_equal(world.trajectory(7, every=3), want)
    assert world.generation == 7
    series = lt.load(cells).series(7, every=3)
    assert list(series["generation"]) == [0, 3, 6, 7]
    assert np.allclose(series["density"], want.mean(axis=(1, 2)))
    flight = lt.load(GLIDER, board="infinite").trajectory(8, 4)
    assert flight.shape == (3, 5, 5)
    assert np.array_equal(flight[2, 2:, 2:], GLIDER)


def test_random_updates_follow_the_seed():
    cells = random_cells(64, 64)
    once = lt.step(cells, 10, update=0.5, seed=3)
    assert np.array_equal(once, lt.load(cells, update=0.5, seed=3).step(4).copy().step(6))
    assert not np.array_equal(once, lt.step(cells, 10, update=0.5, seed=4))
    assert np.array_equal(lt.step(cells, update=0), cells)
    assert np.array_equal(lt.step(cells, noise=1), 1 - naive(cells))


def test_a_doubtful_file_names_the_keywords_that_read_it(tmp_path):
    content = "8\n8\n20\n3\n4 3\n4 4\n4 5\n"
    with pytest.raises(ValueError, match=r'use skip=4, format="yx"$'):
        lt.loads(content)
    path = tmp_path / "cells.txt"
    path.write_text(content)
    options = {"skip": 4, "format": "yx", "board": "torus:8x8"}
    for world in lt.loads(content, **options), lt.load(path, **options):
        assert np.argwhere(world.to_numpy()).tolist() == [[4, 3], [4, 4], [4, 5]]
    with pytest.raises(TypeError, match="skip"):
        lt.load(np.zeros((2, 2)), skip=1)
