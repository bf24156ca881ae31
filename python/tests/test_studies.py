import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import life_torus as lt


def test_settle_identify_and_census_give_the_published_answers():
    assert lt.load("glider", board="torus:8x8").settle() == {"settled_at": 0, "period": 32}
    assert lt.load("glider").settle(100) == {"settled_at": None, "period": None}
    glider = lt.load("xq4_153").identify()
    assert (glider["kind"], glider["period"], glider["speed"]) == ("spaceship", 4, "c/4")
    census = lt.load("r-pentomino").census()
    assert (census["lifespan"], census["population"]) == (1103, 116)
    assert pd.DataFrame(census["objects"]).set_index("name").loc["block", "count"] == 8


def test_a_search_finds_blocks_and_blinkers_most():
    objects = pd.DataFrame(lt.search("test", 300)["objects"])
    assert set(objects.nlargest(2, "count").apgcode) == {"xs4_33", "xp2_7"}


def test_an_ensembles_rows_can_be_run_again():
    runs = pd.DataFrame(lt.ensemble([8, (9, 12)], [0.3, 0.5], runs=3, n=40))
    assert len(runs) == 12
    assert runs.period.isna().any()
    for run in runs.itertuples():
        world = lt.soup((run.height, run.width), run.initial_density, seed=run.seed)
        assert (world.settle(40)["period"] or 0) == np.nan_to_num(run.period)
        assert (world.generation, world.population) == (run.generation, run.population)
    mean = pd.DataFrame(lt.ensemble(8, runs=5, n=10, update=[0.5, 0.9], every=5.0))
    assert list(mean.generation) == [0, 5, 10] * 2


def test_every_classic_loads():
    assert all(lt.load(classic["name"]).population for classic in lt.patterns())


def test_files_and_pictures(tmp_path):
    world = lt.soup((5, 9), rule="B36/S23").step(2)
    for name in ["a.rle", "a.mc.gz", "a.snap"]:
        world.save(tmp_path / name)
        again = lt.load(tmp_path / name)
        assert (again, again.rule, again.generation) == (world, "B36/S23", 2)
    with pytest.warns(UserWarning, match="rule") as notes:
        world.save(tmp_path / "a.npy")
    assert notes[0].filename == __file__
    assert np.array_equal(np.load(tmp_path / "a.npy"), world)
    assert lt.loads(world.dumps()) == world
    assert world._repr_png_().startswith(b"\x89PNG")
    assert world.animate(5, label=True, fps=np.float32(5)).data.startswith(b"GIF89a")
    assert world.generation == 2


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_files_name_need_not_be_unicode(tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.rle")
    lt.load("glider").save(path)
    assert list(tmp_path.iterdir()) == [path]
    assert lt.load(path).population == 5


def test_the_examples_in_the_docs_run():
    page = Path(__file__).parents[2] / "docs" / "python.md"
    examples = re.findall(r"^```python\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    assert len(examples) >= 2
    for example in examples:
        subprocess.run([sys.executable, "-c", example], check=True, timeout=300)
