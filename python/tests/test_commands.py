import copy
import doctest
import inspect
import os
import pickle
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import numpy
import pandas
import pytest

import snaky
from snaky import _call, _commands, _game, _record

COMMAND = Path(sys.executable).with_name("snaky")
PAPER = Path(
    os.environ.get("SNAKY_PUBLISHED", Path(__file__).parents[3] / "shared/published"), "snaky-21.txt"
)
PROOF = b"2 11 1:011 0:001\n"
ONE_THREAT = b"2 11 1:011\n"


def command_line(*words):
    return subprocess.run([COMMAND, *words], capture_output=True, text=True, check=False)


@pytest.mark.parametrize("module", [snaky, _call, _commands, _game])
def test_the_examples_hold(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, attempted > 0) == (0, True)


def test_each_command_is_a_function_with_its_flags():
    listed = command_line("--help").stdout.split("Commands:")[1].split("Options:")[0]
    commands = set(re.findall(r"^  (\w+)", listed, re.MULTILINE)) - {"help", "completions"}
    assert len(commands) > 10
    for command in commands:
        flags = set(
            re.findall(r"^ +(?:-., )?--([\w-]+)", command_line(command, "--help").stdout, re.MULTILINE)
        )
        keywords = {
            name.rstrip("_").replace("_", "-")
            for name in inspect.signature(getattr(snaky, command)).parameters
        }
        assert flags - {"json", "help", "stream"} == keywords - {"file", "other", "progress", "shapes"}, (
            command
        )


def assert_typed(value):
    if isinstance(value, snaky.Record):
        hints = _record._hints(type(value))
        assert set(value.json) <= set(hints), type(value)
        for key, hint in hints.items():
            assert getattr(value, key) is not None or type(None) in get_args(hint), (type(value), key)
            assert_typed(getattr(value, key))
    elif isinstance(value, list):
        for item in value:
            assert_typed(item)
    else:
        assert not isinstance(value, dict)


def test_each_key_is_a_typed_attribute(tmp_path):
    domino = {"shape": "domino"}
    for result in [
        *(snaky.verify(name) for name in ["@L5", "@O4", "@I4-5x5"]),
        snaky.verify(ONE_THREAT, **domino),
        snaky.verify("@I4-5x5", maker_stones="1,2 2,2"),
        snaky.verify("@I4-plane-5", for_="breaker"),
        snaky.verify(PROOF, **domino, any_placement=True, breaker_stones="1,1"),
        snaky.verify(PROOF, **domino, board=3, extra_breaker_stones=4),
        snaky.table("@L5", free_cells=True),
        *(snaky.show(name, all=True) for name in ["@L5", "@O4", "@I4-plane-5"]),
        snaky.show(position=True),
        snaky.diff(PROOF, ONE_THREAT, **domino),
        *(snaky.play(name, replies=[(0, 0)]) for name in ["@L5", "@O4", "@I4-5x5"]),
        snaky.stress("@L5", games=9, fault="wrong-child", breaker=["random", "exhaustive"]),
        snaky.explore("@L5", output=tmp_path / "page.html"),
        snaky.convert("@I4", "@I4-plane-5", to="lean"),
        snaky.prove(shape="L4", max_moves=4, first_replies=[(7, 8)]),
        snaky.prove(
            shape="I4", board=5, for_="breaker", checkpoint=tmp_path / "nodes", jobs=tmp_path / "jobs"
        ),
        snaky.solve(shape="S4", board=3, each_move=True),
        snaky.solve(board=10, nodes=1),
        snaky.minimize("@L5", time=0.01),
        snaky.train(shape="V3", time=0.01, output=tmp_path / "guide"),
        snaky.classify(shape="L4"),
        snaky.list(),
    ]:
        assert_typed(result)
        assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.skipif(not PAPER.exists() and "CI" not in os.environ, reason="needs the published certificates")
def test_the_papers_file_gives_the_papers_figures():
    paper = snaky.Certificate(PAPER)
    verdict = snaky.verify(paper)
    assert verdict.verdict == "verified"
    assert (verdict.height, verdict.cards, verdict.reply_classes) == (21, 728, 37042)
    assert [row.remaining for row in snaky.table(paper).rows] == [35, 31, 21, 12, 4, 0]
    exhaustive, _, adversarial = snaky.stress(paper, games=100).runs
    assert (exhaustive.lines, exhaustive.states, exhaustive.losses) == (384224, 53823, 0)
    assert adversarial.longest == 21


def test_a_rejected_file_is_false_and_says_why():
    verdict = snaky.verify(ONE_THREAT, shape="domino")
    assert not verdict
    assert (verdict.verdict, verdict.error.code, verdict.requirement) == (
        "rejected",
        "missing-stones",
        {(2, 1)},
    )
    assert snaky.verify(PROOF, shape=[(0, 0), (1, 0)], board=(3, 1))
    assert not snaky.verify(PROOF, shape="domino", max_moves=1)
    assert not snaky.verify(PROOF, shape="domino", max_moves=0)
    with pytest.raises(AttributeError):
        _ = verdict.hieght


def test_a_malformed_file_raises_with_its_place(tmp_path):
    path = tmp_path / "proof.txt"
    path.write_bytes(PROOF + b"3 11 1:911\n")
    with pytest.raises(snaky.CertificateError, match=r"3 11 1:911\n.*\^") as raised:
        snaky.verify(path, shape="domino")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, error.file, error.line, error.column) == ("bad-symmetry", str(path), 2, 8)


@pytest.mark.parametrize(
    ("call", "kind", "code"),
    [
        (lambda: snaky.verify("missing.txt"), snaky.UsageError, "cannot-read"),
        (lambda: snaky.verify("-"), snaky.UsageError, "cannot-read"),
        (lambda: snaky.verify("--help"), snaky.UsageError, "cannot-read"),
        (lambda: snaky.verify(Path("@best")), snaky.UsageError, "cannot-read"),
        (lambda: snaky.table(None), snaky.UsageError, "usage"),
        (lambda: snaky.show(None), snaky.UsageError, "usage"),
        (lambda: snaky.table("@L5", as_="svg"), snaky.UsageError, "usage"),
        (lambda: snaky.play("@L5").draw("csv"), snaky.UsageError, "usage"),
        (lambda: snaky.Position(maker_stones=[(1, 2, 3)]), snaky.UsageError, "usage"),
        (lambda: snaky.verify(b""), snaky.CertificateError, "empty-file"),
        (lambda: snaky.verify("@best", board=-1), snaky.UsageError, "usage"),
        (lambda: snaky.verify("@best", maker_stones=[(0.5, 1)]), snaky.UsageError, "usage"),
        (lambda: snaky.play(ONE_THREAT, shape="domino"), snaky.CertificateError, "missing-stones"),
        (lambda: snaky.prove(max_moves=14, nodes=10), snaky.LimitError, "out-of-nodes"),
    ],
)
def test_each_failure_has_its_kind(call, kind, code, capfd):
    with pytest.raises(kind) as raised:
        call()
    assert raised.value.code == code
    assert capfd.readouterr() == ("", "")


def test_a_file_that_is_no_proof_is_shown_with_a_warning():
    with pytest.warns(UserWarning, match="is not a proof"):
        assert snaky.table(ONE_THREAT, shape="domino").rows[0].remaining == 1


def test_a_result_serves_as_a_file(tmp_path):
    kept, saved = (
        snaky.prove(shape="L4", max_moves=4, threads=1, output=path) for path in [None, tmp_path / "l4"]
    )
    assert snaky.verify(kept).height == snaky.verify(saved).height == 4
    assert snaky.diff(kept, snaky.convert(saved, to="cards-txt-v1")).equal
    assert snaky.prove(from_=[kept, saved], max_moves=4).nodes == 1
    (tmp_path / "l4").write_bytes(ONE_THREAT)
    assert snaky.verify(saved).height == 4


def test_what_a_search_has_found_brings_its_question_and_a_file_does_not():
    defence = snaky.prove(shape="I4", board=5, for_="breaker", maker_stones=[(0, 0)])
    assert (
        snaky.verify(defence).verdict == snaky.verify(pickle.loads(pickle.dumps(defence))).verdict == "holds"
    )
    assert snaky.verify(defence, board=6).error.code == "board-too-large"
    for file in [defence.certificate.encode(), snaky.Certificate(defence.certificate.encode(), shape="I4")]:
        assert snaky.verify(file, shape="I4").error.code == "breaker-wins"


def test_a_result_is_true_exactly_if_the_command_would_succeed():
    assert snaky.diff("@L5", "@L5")
    assert not snaky.diff(PROOF, ONE_THREAT, shape="domino")
    assert not snaky.solve(board=10, nodes=1)
    with pytest.warns(UserWarning, match="is not a proof"):
        assert snaky.convert(ONE_THREAT, shape="domino", to="cards")


def test_solutions_hold_their_proofs_and_make_a_table():
    solutions = [
        snaky.solve(shape="T4", board=side, each_move=numpy.bool_(False)) for side in numpy.arange(4, 6)
    ]
    lost, won = solutions
    assert (lost.maker_proof, snaky.verify(lost).winner, snaky.verify(won).height) == (None, "breaker", 4)
    assert snaky.verify(won.breaker_proof).survives == 3
    assert snaky.convert(won, to="lean", board=5).breaker.survives == 3
    table = pandas.DataFrame(solutions)
    assert table[["board", "winner"]].to_numpy().tolist() == [[(4, 4), "breaker"], [(5, 5), "maker"]]
    assert "text" not in table


def test_arguments_are_read_as_they_are_meant():
    assert snaky.Position(maker_stones=["10,12", (3, 4)])["maker_stones"] == [(3, 4), (10, 12)]
    assert snaky.prove(shape="I3", max_moves=numpy.int64(3), from_=None)
    with pytest.raises(snaky.UsageError, match="max_moves"):
        snaky.verify("@L5", max_moves=-1)


def test_a_bot_can_look_ahead():
    game = snaky.play("@T4", board=5)
    card = game.active_card()
    assert (len(game.free_cells()), card.height, card.pivot) == (24, 4, game.answer)

    def length(game):
        return max((length(after(game, cell)) for cell in game.free_cells()[:3]), default=len(game.maker))

    def after(game, cell):
        branch = copy.copy(game)
        branch.play(cell)
        return branch

    assert (length(game), game.breaker) == (4, [])
    assert '"maker"' in game.draw("json")
    assert pickle.loads(pickle.dumps(after(game, (0, 0)))).breaker == [(0, 0)]


def test_a_result_too_large_for_memory_is_refused():
    script = """
import os, resource, snaky
nodes = snaky.Certificate("@9x9")
used = int(open("/proc/self/statm").read().split()[0]) * os.sysconf("SC_PAGE_SIZE")
resource.setrlimit(resource.RLIMIT_AS, (used + 90 * 2**20, resource.RLIM_INFINITY))
try:
    snaky.show(nodes, all=True)
except snaky.LimitError as error:
    print(error.code)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "out-of-memory\n"


def test_a_game_goes_move_by_move():
    game = snaky.play(PROOF, shape="domino", board="plane", breaker_stones=iter([(9, 9)]))
    assert (game.player, game.answer, game.over) == ("breaker", (1, 1), False)
    with pytest.raises(snaky.UsageError, match=r"\(1,1\)"):
        game.play((1, 1))
    assert game.play((2, 1)) == (0, 1)
    assert (game.won, game.breaker, game.breaker_stones) == (True, [(2, 1)], [(9, 9)])
    assert "tikzpicture" in game.draw("tikz")
    with pytest.raises(snaky.UsageError, match="over"):
        game.play((5, 5))
    game.undo()
    assert (game.maker, game.play("0,1")) == ([(1, 1)], (2, 1))


def test_results_draw_themselves(tmp_path):
    path = tmp_path / "l5.txt"
    snaky.convert("@L5", to="cards", output=path)
    graph = snaky.show(path, shape="L5", all=True)
    position = snaky.Position(shape="S4", board=3, maker_stones=[(1, 1)], to_move="breaker")
    for drawn, words in [
        (snaky.show("@L5"), "height 7"),
        (graph.inline_combinations[0], f"Card {graph.inline_combinations[0].name},"),
        (position, "Breaker to move"),
        (snaky.solve(**position, each_move=True), "best for Breaker"),
        (snaky.play("@L5"), "at most 6 more claims"),
    ]:
        assert words in drawn._repr_svg_()
    assert snaky.table("@L5")._repr_markdown_().startswith("| Card |")
    path.write_text("5 00 0\n")
    with pytest.warns(UserWarning, match="is not a proof"):
        assert graph.cards[5]._repr_svg_() is None


def test_the_wheel_has_the_command():
    assert command_line("verify", "@L5").stdout.startswith("@L5: verified")
    assert [
        command_line(*words).returncode for words in [["verify", "@L5", "--max-moves=6"], ["verify"]]
    ] == [1, 2]


def test_both_players_may_build():
    solution = snaky.solve(shape="N5", game="strong", board=5, no_built_ins=True)
    assert (solution.game, solution.at_least, solution.at_most) == ("strong", 6, 6)
    proof = pickle.loads(pickle.dumps(solution.maker_proof))
    assert (snaky.verify(proof).game, snaky.verify(proof, game="weak").game) == ("strong", "weak")
    assert snaky.verify("@I4", game="strong", board=6).error.code == "breaker-builds-first"
    assert snaky.verify("@strong-Y5", first_replies=[(0, 0)]).verdict == "holds"
    assert snaky.stress("@strong-L5", games=100)
    assert snaky.play("@strong-I4-6x6").game == "strong"
    assert any(node.threats for node in snaky.show("@strong-I4-6x6", all=True).nodes)


def test_a_target_may_be_several_shapes():
    assert snaky.solve(shape="row3", game="strong", board=3).winner == "breaker"
    proof = snaky.prove(shapes=["I3", [(0, 0), (2, 0)]], max_moves=2, threads=1)
    assert snaky.verify(pickle.loads(pickle.dumps(proof))).shapes == ["###", "#.#"]
    with pytest.raises(snaky.UsageError, match="not both"):
        snaky.solve(shape="I3", shapes=["V3"])


def test_an_account_is_typed_and_draws_itself():
    account = snaky.explain("@L5")
    assert (len(account.main_line), account.replies[-1].cell) == (7, None)
    assert account.lemmas[0].share >= account.lemmas[-1].share > 0
    assert "## The main line" in account._repr_markdown_()
    assert account._repr_svg_().startswith("<svg")
    assert "The replies to card" not in snaky.explain("@L5", figure="game").text


def test_a_card_is_named_by_a_number_or_a_string():
    assert snaky.table("@L5", card="32.1").inline == snaky.explain("@L5", card="32.1").inline == 1
    assert snaky.verify("@L5", card=6).required[0].trace[0].card == 6
    assert snaky.verify("@L5", board="envelope").board_cells == 36
    with pytest.raises(snaky.UsageError):
        snaky.table("@L5", card=32.1)


def test_diff_gives_the_overlap_as_pairs_of_names():
    assert snaky.diff("@S4", "@S4-plane").overlap.shared[0][0].card >= 4
