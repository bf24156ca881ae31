"""Rules with more than two states."""

import pickle

import numpy as np
import pytest

import life_torus as lt


def brians_brain(cells):
    """One generation on a torus, from the rule's definition."""
    shifts = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if y or x]
    firing = sum(np.roll(cells == 1, shift, (-2, -1)).astype(int) for shift in shifts)
    return np.where(cells == 1, 2, (cells == 0) & (firing == 2)).astype(cells.dtype)


def test_arrays_of_states_go_in_and_come_out():
    cells = np.random.default_rng(1).integers(0, 3, (2, 9, 70))
    after = lt.step(cells, [1, 2], rule="BriansBrain")
    assert after.dtype == cells.dtype
    assert np.array_equal(after[0], brians_brain(cells[0]))
    assert np.array_equal(after[1], brians_brain(brians_brain(cells[1])))

    world = lt.World(cells[0], rule="BriansBrain")
    assert world.population == np.count_nonzero(cells[0])
    frames = pickle.loads(pickle.dumps(world)).trajectory(1)
    assert frames.dtype == np.uint8
    assert np.array_equal(frames, [cells[0], after[0]])


def test_states_are_read_and_written_by_index():
    world = lt.World(rule="WireWorld")
    world[0, 0:5] = 3
    world[0, 0:2] = [2, 1]
    world[2, 4] = np.uint8(2)
    world.paste([[0, 3]], y=2, x=0)
    assert world.step()[0, 1] == 2
    assert world.to_numpy().tolist() == [[3, 2, 1, 3, 3], [0, 0, 0, 0, 0], [0, 3, 0, 0, 3]]


def test_marks_are_part_of_the_array_but_not_of_the_population():
    world = lt.loads("x = 4, y = 1, rule = LifeHistory\nACAD!")
    assert world.to_numpy().tolist() == [[1, 3, 1, 4]]
    assert world.population == 3
    with pytest.warns(UserWarning, match="marks"):
        assert lt.World(world, rule="Life").to_numpy().tolist() == [[1, 1, 1]]


def test_a_rule_may_be_a_path(tmp_path):
    path = tmp_path / "Count.rule"
    path.write_text(
        "@RULE Count\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n"
    )
    assert lt.step([[0, 1, 0]], rule=path).tolist() == [[0, 2, 0]]


@pytest.mark.parametrize("state", [3, -1, 256, 1.5])
def test_a_state_that_the_rule_lacks_is_refused(state):
    with pytest.raises(ValueError, match="state"):
        lt.World([[0, state]], rule="BriansBrain")
    with pytest.raises(ValueError, match="state"):
        lt.World(rule="BriansBrain")[0, 0] = state


def test_tables_are_found_in_the_rules_folder_as_they_now_are(tmp_path):
    head = "@RULE Count\n@TABLE\nn_states:{}\nneighborhood:oneDimensional\nsymmetries:none\n"
    (tmp_path / "Count.rule").write_text(head.format(2) + "1,0,0,0\n")
    assert lt.step([[0, 1, 0]], rule="Count", rules=tmp_path).tolist() == [[0, 0, 0]]
    (tmp_path / "Count.rule").write_text(head.format(3) + "1,0,0,2\n")
    assert lt.step([[0, 1, 0]], rule="Count", rules=tmp_path).tolist() == [[0, 2, 0]]
    world = lt.loads("x = 1, y = 1, rule = Count\nA!", rules=str(tmp_path))
    assert pickle.loads(pickle.dumps(world)).step()[0, 0] == 2
    with pytest.raises(FileNotFoundError, match="rules: "):
        lt.World(rules=tmp_path / "missing")


@pytest.mark.parametrize("options", [{"board": "klein:8x8"}, {"board": "torus:8x8", "noise": 0.1}])
def test_dropped_marks_are_told(options):
    with pytest.warns(UserWarning, match="marks of LifeHistory are dropped"):
        assert lt.loads("x = 4, y = 1, rule = LifeHistory\nACAD!", **options).rule == "B3/S23"


def test_batches_of_states():
    cells = np.random.default_rng(2).integers(0, 3, (5, 6, 7))
    frames = [cells]
    for _ in range(200):
        frames.append(brians_brain(frames[-1]))
    frames = np.stack(frames, 1)
    assert np.array_equal(lt.trajectory(cells, 200, rule="BriansBrain"), frames)
    series = lt.series(cells, 200, rule="BriansBrain")
    assert np.array_equal(series["population"], np.count_nonzero(frames, (2, 3)))
    ends = lt.settle(cells, rule="BriansBrain")
    for own, settled_at, period in zip(frames, ends["settled_at"], ends["period"], strict=True):
        seen = [frame.tobytes() for frame in own]
        repeat = next(t for t, frame in enumerate(seen) if frame in seen[:t])
        assert (settled_at, settled_at + period) == (seen.index(seen[repeat]), repeat)
    assert lt.step(cells == 1, rule="BriansBrain").max() == 2
