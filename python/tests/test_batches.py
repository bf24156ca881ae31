import numpy as np
import pytest

import life_torus as lt

GLIDER, BLINKER = "bo$2bo$3o!", [[1, 1, 1]]


def soups(*shape):
    return np.random.default_rng(1).integers(0, 2, shape, np.uint8)


def rolled(cells, n=1):
    for _ in range(n):
        around = sum(np.roll(cells, (y, x), (-2, -1)) for y in (-1, 0, 1) for x in (-1, 0, 1))
        cells = ((around == 3) | ((around == 4) & (cells == 1))).astype(np.uint8)
    return cells


@pytest.mark.parametrize("shape", [(40, 25, 25), (3, 4, 7, 70), (5, 1, 1), (0, 4, 4), (2, 0, 3, 3)])
@pytest.mark.parametrize("dtype", [np.uint8, bool, np.int64, np.float32])
def test_step_takes_any_shape(shape, dtype):
    cells = soups(*shape)
    given = cells.astype(dtype)
    after = lt.step(given, 3)
    assert after.dtype == dtype
    assert np.array_equal(after, rolled(cells, 3))
    assert np.array_equal(given, cells)


def test_step_takes_views_and_a_count_for_each_board():
    cells = soups(9, 8, 6, 2).T
    n = np.arange(12).reshape(2, 6) % 5
    after = lt.step(cells, n)
    for i in np.ndindex(2, 6):
        assert np.array_equal(after[i], rolled(cells[i], n[i]))
    assert np.array_equal(lt.step(cells, [[1.0], [2.0]])[1], rolled(cells[1], 2))
    assert lt.step(cells[:0], n[:0]).shape == (0, 6, 8, 9)


def test_board_i_has_the_seed_plus_i():
    cells = soups(20, 10, 12)
    options = {"rule": "B36/S23", "board": "klein-bottle", "update": 0.7, "noise": 0.01}
    after = lt.step(cells, 9, seed=5, **options)
    for i, board in enumerate(cells):
        assert np.array_equal(after[i], lt.load(board, seed=5 + i, **options).step(9).to_numpy())


def test_a_bad_board_is_named():
    cells = soups(50, 5, 5)
    with pytest.raises(ValueError, match=r"n\[3\] must be from 0"):
        lt.step(cells, np.where(np.arange(50) == 3, -1, 1))
    with pytest.raises(ValueError, match=r"n has the shape \(2,\)"):
        lt.step(cells, [1, 2])
    cells[31, 2, 4] = 7
    for run in (lt.step, lt.settle, lt.census, lambda c: lt.series(c, 2)):
        with pytest.raises(ValueError, match=r"at \(31, 2, 4\) is 7"):
            run(cells)
    with pytest.raises(FileNotFoundError, match="pattern 1: "):
        lt.identify(["glider", "no-such-thing"])


def test_settle():
    cells = soups(3, 7, 9, 9)
    ends, capped = lt.settle(cells, board="plane"), lt.settle(cells, 20, board="plane")
    for i in np.ndindex(3, 7):
        world = lt.load(cells[i], board="plane")
        want = world.settle() | {"population": world.population}
        assert {name: column[i] for name, column in ends.items()} == want
        assert np.isnan(capped["period"][i]) == (world.generation > 20)
    assert lt.settle(cells[:0])["period"].shape == (0, 7)
    assert lt.settle(np.ones((2, 2))) == {"settled_at": 1, "period": 1, "population": 0}


def test_trajectory_and_series():
    cells = soups(11, 6, 7)
    generations = [0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 13]
    frames = np.stack([rolled(cells, n) for n in generations], 1)
    assert np.array_equal(lt.trajectory(cells, 13, "log"), frames)
    assert np.array_equal(lt.load(cells[4]).trajectory(13, "log"), frames[4])
    series = lt.series(cells, 13, "log", activity=True)
    assert series["generation"].tolist() == generations
    assert np.array_equal(series["density"], frames.mean((2, 3)))
    before, last = rolled(cells, 12), frames[:, -1]
    assert np.array_equal(series["births"][:, -1], (last > before).sum((1, 2)))
    assert np.array_equal(series["activity"][:, -1], (last != before).mean((1, 2)))
    for name, column in lt.load(cells[4]).series(13, "log", activity=True).items():
        np.testing.assert_array_equal(column, series[name][... if name == "generation" else 4])


def test_census_of_arrays_is_that_of_each():
    cells = soups(12, 8, 8)
    found, slow = lt.census(cells), lt.census(cells, lifespan=True)
    for i, board in enumerate(cells):
        want = lt.load(board, board="infinite").census()
        rows = np.flatnonzero(found["pattern"] == i)
        objects = [{k: found[k][row] for k in ("apgcode", "name", "count")} for row in rows]
        assert objects == want["objects"]
        assert set(slow["lifespan"][slow["pattern"] == i]) == {want["lifespan"]}
    assert all(len(column) == 0 for column in lt.census(cells[:0]).values())


def test_patterns_of_every_kind():
    found = lt.identify(["xs4_33", GLIDER, lt.load("gosper-gun"), np.array(BLINKER)])
    assert found["kind"].tolist() == ["still life", "spaceship", "gun", "oscillator"]
    assert found["period"].tolist() == [1, 4, 30, 2]
    assert lt.census(BLINKER)["name"].tolist() == ["blinker"]
    assert lt.census(["gosper-gun"], 1000)["apgcode"].tolist() == ["yl30"]
    assert len(lt.identify([])["kind"]) == 0


@pytest.mark.parametrize("text", ["xq4_153\nxp2_7\n", f"{GLIDER}\nx = 3, y = 1\n3o!\n"])
def test_a_file_of_many_patterns(tmp_path, text):
    (tmp_path / "two.txt").write_text(text)
    assert lt.census(tmp_path / "two.txt")["name"].tolist() == ["glider", "blinker"]
    with pytest.raises(ValueError, match="pattern 1 is a file of many"):
        lt.census(["glider", tmp_path / "two.txt"])


def test_load_of_text_points_to_loads():
    with pytest.raises(FileNotFoundError, match="use loads"):
        lt.load(GLIDER)
