"""What the README and the notebook of e9f0336 show keeps working.

Add to these tests, and change one only by an upgrade step of CHANGELOG.md.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import snaky

PROOF = b"2 11 1:011 0:001\n"
ONE_THREAT = b"2 11 1:011\n"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_first_examples():
    snaky.convert("@shortest", to="cards", output="certificate.txt")
    assert snaky.verify("certificate.txt").height == 21
    assert snaky.verify("@best").height <= 15
    assert "\\begin{tabular}" in snaky.table("@best", as_="latex").text
    assert "<svg" in snaky.solve(shape="L5", board=6)._repr_svg_()

    # The built-in proof spares the search its work.
    proof = snaky.prove(max_moves=17, progress=print, from_="@best")
    game = snaky.play(proof, board="plane")
    assert game.play((7, 8)) == game.answer == game.maker[1]


def test_the_notebook():
    verdict = snaky.verify("@15x15")
    assert (verdict.verdict, verdict.height, verdict.board) == ("verified", 15, (15, 15))
    assert "<svg" in snaky.show("@best")._repr_svg_()
    assert snaky.table("@best")._repr_markdown_().startswith("| Card |")

    game = snaky.play("@best", board="plane")
    while not game.over:
        x, y = game.answer
        beside = [(x + step, y) for step in (1, -1, 2, -2, 50 + len(game.maker))]
        game.play(next(cell for cell in beside if cell not in game.maker + game.breaker))
    assert game.won
    assert "<svg" in game._repr_svg_()

    # The notebook asks this of L5 on 6×6, which takes longer.
    position = snaky.Position(shape="T4", board=5, maker_stones=[(2, 2)], to_move="breaker")
    assert "<svg" in position._repr_svg_()
    solution = snaky.solve(**position, each_move=True)
    assert "<svg" in solution._repr_svg_()
    assert (solution.winner, solution.at_least, solution.at_most) == ("maker", 3, 3)
    assert solution.move in [value.cell for value in solution.moves]


def test_each_command_is_a_function():
    assert snaky.diff("@L5", "@L5").equal
    assert snaky.stress("@L5", games=9)
    assert snaky.explore("@L5", output="page.html").bytes == Path("page.html").stat().st_size
    assert snaky.minimize("@L5", nodes=10).height == 7
    snaky.train(shape="V3", time=0.01, output="guide")
    assert Path("guide").read_text().startswith("snaky-guide-")
    assert snaky.classify(shape="O4").shapes[0].winner == "breaker"
    assert "best" in [certificate.name for certificate in snaky.list().certificates]
    assert snaky.prove(shape="I4", board=5, for_="breaker").winner == "breaker"


def test_a_file_is_a_path_a_name_bytes_or_a_result():
    Path("proof.txt").write_bytes(PROOF)
    for file in ["proof.txt", Path("proof.txt"), "@domino", PROOF]:
        assert snaky.verify(file, shape="domino").height == 2
    for result in [
        snaky.prove(shape="L4", max_moves=4),
        snaky.prove(shape="L4", max_moves=4, output="saved.txt"),
        snaky.minimize("@L4", nodes=10),
        snaky.convert("@L4", to="cards-txt-v1"),
    ]:
        verdict = snaky.verify(result)
        assert (bool(verdict), verdict.shape, verdict.height) == (True, "L4", 4)
    assert snaky.verify(snaky.prove(shape="I4", board=5, for_="breaker")).winner == "breaker"


def test_cells_and_boards_are_strings_or_tuples():
    flags = {"extra_breaker_stones": 1}
    typed = snaky.verify("@four-in-a-row", board="10x9", maker_stones="3,4 4,4 5,4 6,4", **flags)
    listed = snaky.verify(
        "@four-in-a-row", board=(10, 9), maker_stones=[(x, 4) for x in range(3, 7)], **flags
    )
    assert typed.verdict == "holds"
    assert typed.json == listed.json


def test_keys_are_typed_attributes():
    verdict = snaky.verify(PROOF, shape="domino")
    assert (verdict.move, verdict.survives, verdict.error) == ((1, 1), None, None)
    assert json.loads(json.dumps(verdict.json))["move"] == [1, 1]

    graph = snaky.show("@L5", all=True)
    assert [card.card for card in graph.cards] == list(range(33))
    for card in [graph.cards[-1], graph.inline_combinations[0]]:
        assert isinstance(card.requirement, frozenset)
        assert isinstance(card.envelope, frozenset)
        assert card.pivot in card.envelope
        assert card.children[0].placement.symmetry in range(8)
        assert "<svg" in card._repr_svg_()


def test_a_game_plays_undoes_and_draws():
    game = snaky.play(PROOF, shape="domino", board="plane")
    with pytest.raises(snaky.UsageError):
        game.play(game.answer)
    assert (game.play((2, 1)), game.over) == ((0, 1), True)
    assert "<svg" in game.draw("svg")
    assert "tikzpicture" in game.draw(as_="tikz")
    game.undo()
    assert (game.maker, game.breaker, game.over) == ([(1, 1)], [], False)


@pytest.mark.parametrize(
    ("call", "kind", "code"),
    [
        (lambda: snaky.verify(b"2 11 1:911\n", shape="domino"), snaky.CertificateError, "bad-symmetry"),
        (lambda: snaky.play(ONE_THREAT, shape="domino"), snaky.CertificateError, "missing-stones"),
        (lambda: snaky.verify("@best", board=-1), snaky.UsageError, "usage"),
        (lambda: snaky.verify("missing.txt"), snaky.UsageError, "cannot-read"),
        (lambda: snaky.table("@L5", output="missing/table"), snaky.UsageError, "cannot-write"),
        (lambda: snaky.prove(max_moves=14, nodes=10), snaky.LimitError, "out-of-nodes"),
    ],
)
def test_failures_keep_their_kinds(call, kind, code):
    with pytest.raises(kind) as raised:
        call()
    assert isinstance(raised.value, snaky.Error)
    assert raised.value.code == raised.value.json["error"]["code"] == code


def test_an_error_has_its_place():
    Path("proof.txt").write_bytes(b"2 11 1:911\n")
    with pytest.raises(snaky.CertificateError) as raised:
        snaky.verify("proof.txt", shape="domino")
    error = raised.value
    assert (error.file, error.line, error.column) == ("proof.txt", 1, 8)
    assert error.message == error.json["error"]["message"]


def test_a_no_is_a_result():
    verdict = snaky.verify(ONE_THREAT, shape="domino")
    assert isinstance(verdict, snaky.Verdict)
    assert not verdict
    assert not snaky.stress("@L5", breaker="exhaustive", fault="wrong-child")
    assert snaky.diff(PROOF, ONE_THREAT, shape="domino").equal is False
    assert snaky.solve(board=10, nodes=1).exact is False


def test_a_warning_is_pythons():
    with pytest.warns(UserWarning, match="not a proof"):
        snaky.table(ONE_THREAT, shape="domino")


def test_searches_run_in_threads():
    with ThreadPoolExecutor() as pool:
        solutions = pool.map(lambda shape: snaky.solve(shape=shape, board=5, memory=0.5), ["I3", "N5"])
    assert [solution.at_most for solution in solutions] == [3, 6]


def test_a_program_plays_through_the_installed_command(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    command = ["snaky", "play", "@best", "--board", "plane", "--json", "--stream"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        for turn, line in enumerate(game.stdout):
            state = json.loads(line)
            if not state["over"]:
                print([turn, -50], file=game.stdin, flush=True)
    assert (state["won"], game.returncode) == (True, 0)
