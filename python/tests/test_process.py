import copy
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import life_torus as lt

linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs fork, /proc or ulimit")


def test_copies_and_pickles_go_on_alike():
    world = lt.soup((30, 40), rule="B36/S23", noise=0.01, seed=5).step(3)
    others = [copy.copy(world), copy.deepcopy(world), pickle.loads(pickle.dumps(world))]
    world.step(10)
    for other in others:
        assert other.generation == 3
        assert other.step(10) == world


def test_a_closed_world_raises():
    with lt.soup(8) as world:
        world.step()
    world.close()
    assert repr(world) == "<World, closed>"
    for job in [world.step, world.to_numpy, lambda: world.population, lambda: world[0, 0]]:
        with pytest.raises(ValueError, match="closed"):
            job()


def test_threads_share_a_world():
    world = lt.soup(100)

    def work(_):
        for _ in range(200):
            world.step(3).to_numpy()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert world == lt.soup(100).step(2400)


def test_threads_combine_two_worlds_in_either_order():
    first, second = lt.soup(64, seed=1), lt.soup(64, seed=2)
    want = np.count_nonzero(first.to_numpy() != second.to_numpy())
    with ThreadPoolExecutor(4) as pool:
        pairs = [(first, second), (second, first)] * 200
        assert set(pool.map(lambda pair: (pair[0] ^ pair[1]).population, pairs)) == {want}


def interrupt_when(ready):
    def interrupt():
        while not ready():  # which this thread sees only if the GIL is free
            time.sleep(0.001)
        os.kill(os.getpid(), signal.SIGINT)

    # A job that a shell starts in the background has SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()


@linux
def test_ctrl_c_leaves_a_whole_generation():
    world = lt.soup(256, noise=0.01)
    interrupt_when(lambda: world.generation > 0)
    with pytest.raises(KeyboardInterrupt):
        world.step(10**15)
    assert world == lt.soup(256, noise=0.01).step(world.generation)


@linux
def test_ctrl_c_ends_the_wait_for_a_busy_world():
    code = """
import os, signal, threading, life_torus as lt
signal.signal(signal.SIGINT, signal.default_int_handler)
world = lt.soup(256, noise=0.01)
threading.Thread(target=world.step, args=[10**15], daemon=True).start()
while world.generation == 0:
    pass
try:
    threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
    world.hash
except KeyboardInterrupt:
    os._exit(7)
"""
    assert subprocess.run([sys.executable, "-c", code], timeout=60, check=False).returncode == 7


@linux
def test_ctrl_c_ends_a_long_dump():
    world = lt.load("gosper-gun").step(10**9)
    caller = threading.get_ident()
    interrupt_when(lambda: sys._current_frames()[caller].f_code.co_name == "call")
    with pytest.raises(KeyboardInterrupt):
        world.dumps("list")
    assert world.generation == 10**9


def population_after_a_step(world):
    return world.step().population


@linux
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_multiprocessing_works_or_says_why_not():
    glider = lt.load("glider")
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply_async(population_after_a_step, [glider]).get(60) == 5
    with multiprocessing.get_context("fork").Pool(1) as pool:
        result = pool.apply_async(population_after_a_step, [glider])
        with pytest.raises(RuntimeError, match="spawn"):
            result.get(60)


def run_python(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True, timeout=300)


@linux
def test_a_fork_before_the_first_use_works():
    code = """
import multiprocessing, life_torus as lt
def work(name): return lt.load(name).population
print(multiprocessing.get_context("fork").Pool(1).map(work, ["glider"]))
"""
    assert run_python(code) == "[5]\n"


@linux
def test_running_out_of_memory_is_an_exception():
    code = """
import os, resource
os.environ["OPENBLAS_NUM_THREADS"] = "1"
resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
import life_torus as lt
worlds = []
try:
    while True:
        worlds.append(lt.soup(30000))
except MemoryError:
    worlds.clear()
print(lt.soup(30000).step().generation)
try:
    lt.World(board="torus:60000x60000").dumps("grid")
except MemoryError:
    print("refused")
"""
    assert run_python(code) == "1\nrefused\n"


@linux
def test_dropping_a_world_frees_its_memory():
    def resident():
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")

    world = lt.soup(32768)
    held = resident()
    del world
    assert held - resident() > 32768**2 / 8 * 0.9
