"""A search leaves the interpreter alive, and the process as it was."""

import resource
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import snaky


@pytest.fixture(autouse=True)
def _control_c_raises():
    # A shell starts a background job with the signal ignored.
    old = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, old)


def press_control_c(_line):
    signal.raise_signal(signal.SIGINT)


def test_control_c_returns_the_best_proof():
    proof = snaky.prove(from_="@best", time=60, progress=press_control_c)
    assert proof.seconds < 60
    assert proof.height == snaky.verify(proof).height == snaky.verify("@best").height


def test_control_c_returns_the_bounds_so_far():
    solution = snaky.solve(board=10, time=60, threads=2, progress=press_control_c)
    assert (solution.exact, solution.error.code) == (False, "interrupted")
    assert solution.at_least >= 6


def test_control_c_without_a_result_is_raised_and_spoils_no_later_search(tmp_path):
    question = {"board": 10, "for_": "breaker", "checkpoint": tmp_path / "nodes", "threads": 2}
    timer = threading.Timer(0.3, signal.pthread_kill, [threading.get_ident(), signal.SIGINT])
    timer.start()
    # The timer's thread runs only if the search has let go of the GIL.
    with pytest.raises(KeyboardInterrupt):
        snaky.prove(**question, time=60)
    with pytest.raises(snaky.LimitError, match="nodes are spent"):
        snaky.prove(**question, nodes=1)


def test_an_error_in_the_callback_stops_the_search_and_frees_its_checkpoint(tmp_path):
    question = {"from_": "@best", "checkpoint": tmp_path / "cards", "time": 60}
    with pytest.raises(ZeroDivisionError):
        snaky.prove(**question, progress=lambda _: 1 / 0)
    assert snaky.prove(**question, max_moves=21)


def test_an_alarm_ends_a_stress_test():
    def ring(*_):
        raise TimeoutError

    old = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(TimeoutError):
        snaky.stress("@L5", breaker="random", games=10**12)
    signal.signal(signal.SIGALRM, old)
    # Those games would never end by themselves.
    while True:
        before = time.process_time()
        time.sleep(0.2)
        if time.process_time() - before < 0.02:
            break


def test_searches_in_threads_keep_apart():
    found = {}

    def solve(shape):
        found[shape] = snaky.solve(shape=shape, board=5).at_most

    threads = [threading.Thread(target=solve, args=[shape]) for shape in ["I3", "I4", "N5"]]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found == {"I3": 3, "I4": None, "N5": 6}


def test_the_memory_of_a_search_does_not_limit_python():
    before = resource.getrlimit(resource.RLIMIT_DATA)
    snaky.prove(shape="L4", max_moves=4, memory=0.1)
    assert resource.getrlimit(resource.RLIMIT_DATA) == before


def test_control_c_stops_the_command_with_its_result():
    command = [Path(sys.executable).with_name("snaky"), "prove", "--from", "@best", "--time", "60"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as search:
        assert b"found" in search.stderr.readline()
        search.send_signal(signal.SIGINT)
        certificate, _ = search.communicate()
    assert search.returncode == -signal.SIGINT
    assert snaky.verify(certificate)


def test_the_notebook_runs_and_draws():
    notebook = nbformat.read(Path(__file__).parents[1] / "tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=120).execute()
    shown = [
        kind
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        for kind in output.get("data", {})
    ]
    assert (shown.count("text/markdown"), shown.count("image/svg+xml")) == (1, 4)
