"""One function for each command. `snaky COMMAND --help` explains each argument, as a flag."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, Literal

from ._account import Account
from ._call import Board, Cells, Path, Progress, Source, call, flags, native_file
from ._game import Game
from ._results import (
    Catalogue,
    Classification,
    Comparison,
    Conversion,
    Drawing,
    Page,
    Player,
    Proof,
    Rules,
    Solution,
    Stress,
    Table,
    Training,
    Verdict,
)

Form = Literal["text", "svg", "tikz", "json"]
Card = int | str
"""`708`, or `"708.2"` for the second combination inside its line."""


def verify(
    file: Source,
    *,
    shape: Cells | None = None,
    shapes: Iterable[Cells] | None = None,
    game: Rules | None = None,
    format: str | None = None,
    board: Board | None = None,
    maker_stones: Cells | None = None,
    breaker_stones: Cells | None = None,
    to_move: Player | None = None,
    for_: Player | None = None,
    max_moves: int | None = None,
    min_moves: int | None = None,
    extra_breaker_stones: int | None = None,
    first_replies: Cells | None = None,
    except_first_replies: Cells | None = None,
    sha256: str | None = None,
    card: Card | None = None,
    any_placement: bool = False,
) -> Verdict:
    """Checks a certificate, and says what it proves.

    Without other arguments, the claim is that Maker builds Snaky from the empty plane. An `@name`, and what
    a search has found, bring their own. A well-formed file that does not prove the claim gives a result
    that is false, with the reason in `error`. A malformed one raises `CertificateError`.

    >>> verify("@best").height
    15
    """
    return call(Verdict, "verify", locals())


def explain(
    file: Source = "@best",
    *,
    shape: Cells | None = None,
    shapes: Iterable[Cells] | None = None,
    game: Rules | None = None,
    format: str | None = None,
    board: Board | None = None,
    maker_stones: Cells | None = None,
    breaker_stones: Cells | None = None,
    to_move: Player = "maker",
    card: Card | None = None,
    figure: Literal["children", "intersection", "replies", "game"] | None = None,
    as_: Literal["text", "markdown", "latex", "svg", "tikz", "json"] | None = None,
    output: Path | None = None,
) -> Account:
    """The account of a proof, or of `card`: its lemmas, the answer to each reply, and its main line.

    >>> len(explain("@L5").main_line)
    7
    """
    return call(Account, "explain", _shown(locals(), "svg" if figure else "markdown"))


def table(
    file: Source = "@best",
    *,
    shape: Cells | None = None,
    shapes: Iterable[Cells] | None = None,
    game: Rules | None = None,
    format: str | None = None,
    card: Card | None = None,
    free_cells: bool = False,
    as_: Literal["text", "markdown", "csv", "latex", "json"] | None = None,
    output: Path | None = None,
) -> Table:
    """The intersection table of the last card, or of `card`: why no reply saves Breaker."""
    return call(Table, "table", _shown(locals(), "markdown"))


def show(
    file: Source = "@best",
    *,
    shape: Cells | None = None,
    shapes: Iterable[Cells] | None = None,
    game: Rules | None = None,
    format: str | None = None,
    board: Board | None = None,
    maker_stones: Cells | None = None,
    breaker_stones: Cells | None = None,
    to_move: Player = "maker",
    card: Card | None = None,
    all: bool = False,
    position: bool = False,
    as_: Form | None = None,
    output: Path | None = None,
) -> Drawing:
    """A card with its sets and children, a node of a defence, or a pairing.

    With `all` it is the whole graph of the proof, and with `position` only the board and the stones.

    >>> len(show("@best").cards[0].requirement)
    0
    """
    arguments = flags({**locals(), "file": None})
    if not position or file != "@best":
        arguments["file"] = file
    drawing = call(Drawing, "show", arguments if all else _shown(arguments, "svg"))
    drawing._redraw = partial(_show_card, arguments)
    return drawing


def diff(
    file: Source,
    other: Source,
    *,
    shape: Cells | None = None,
    shapes: Iterable[Cells] | None = None,
    game: Rules | None = None,
    format: str | None = None,
) -> Comparison:
    """Names the first card in which two certificates differ, in any formats, and how far they overlap."""
    return call(Comparison, "diff", locals())


def play(
    file: Source = "@best",
    *,
    shape: Cells | None = None,
    shapes: Iterable[Cells] | None = None,
    game: Rules | None = None,
    format: str | None = None,
    board: Board | None = None,
    maker_stones: Cells | None = None,
    breaker_stones: Cells | None = None,
    to_move: Player = "maker",
    card: Card | None = None,
    any_placement: bool = False,
    replies: Cells = (),
    as_: Form | None = None,
    output: Path | None = None,
) -> Game:
    """Starts a game against a certificate, with `replies` as your first moves.

    >>> game = play("@best", board="plane")
    >>> while not game.over:
    ...     answer = game.play((len(game.maker), -50))
    >>> game.won
    True
    """
    arguments = flags({**_shown(locals(), "svg"), "file": None})
    return Game(native_file(file), arguments)


def stress(
    file: Source = "@best",
    *,
    shape: Cells | None = None,
    shapes: Iterable[Cells] | None = None,
    game: Rules | None = None,
    format: str | None = None,
    board: Board | None = None,
    maker_stones: Cells | None = None,
    breaker_stones: Cells | None = None,
    to_move: Player = "maker",
    card: Card | None = None,
    any_placement: bool = False,
    breaker: str | Iterable[str] | None = None,
    games: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    max_states: int | None = None,
    max_lines: int | None = None,
    fault: str | None = None,
) -> Stress:
    """Plays a certificate's strategy before a referee that knows only the rules."""
    return call(Stress, "stress", locals())


def explore(
    file: Source = "@best",
    *,
    output: Path,
    shape: Cells | None = None,
    shapes: Iterable[Cells] | None = None,
    game: Rules | None = None,
    format: str | None = None,
    board: Board | None = None,
    maker_stones: Cells | None = None,
    breaker_stones: Cells | None = None,
    to_move: Player = "maker",
    card: Card | None = None,
) -> Page:
    """Writes a self-contained web page that explains and plays a proof, or shows where a file fails."""
    return call(Page, "explore", locals())


def convert(
    file: Source = "@best",
    other: Source | None = None,
    *,
    to: Literal["cards", "cards-txt-v1", "lean"],
    shape: Cells | None = None,
    shapes: Iterable[Cells] | None = None,
    game: Rules | None = None,
    format: str | None = None,
    board: Board | None = None,
    maker_stones: Cells | None = None,
    breaker_stones: Cells | None = None,
    to_move: Player = "maker",
    card: Card | None = None,
    output: Path | None = None,
) -> Conversion:
    """Writes a certificate in another format, or as a Lean proof, which may state `other` too."""
    arguments = _given(locals(), "other")
    if isinstance(file, Solution) and to == "lean" and other is None and file.maker_proof:
        arguments = _given({**arguments, "other": file.breaker_proof}, "other")
    return call(Conversion, "convert", arguments)


def prove(
    *,
    shape: Cells | None = None,
    shapes: Iterable[Cells] | None = None,
    game: Rules | None = None,
    format: str | None = None,
    board: Board | None = None,
    maker_stones: Cells | None = None,
    breaker_stones: Cells | None = None,
    to_move: Player = "maker",
    for_: Player | None = None,
    max_moves: int | None = None,
    from_: Source | Iterable[Source] | None = None,
    goals: Source | None = None,
    first_replies: Cells | None = None,
    except_first_replies: Cells | None = None,
    time: float | None = None,
    nodes: int | None = None,
    memory: float | None = None,
    threads: int | None = None,
    seed: int = 0,
    checkpoint: Path | None = None,
    guide: Path | None = None,
    jobs: Path | None = None,
    cut: int | None = None,
    as_job: bool = False,
    output: Path | None = None,
    progress: Progress | None = None,
) -> Proof:
    """Searches for a certificate. Ctrl-C stops it, and it returns the best so far if there is one.

    If it finds none it raises `LimitError`, which disproves nothing.

    >>> prove(shape="L5", board=6, max_moves=7).height
    7
    """
    return call(Proof, "prove", _given(locals(), "goals"))


def solve(
    *,
    shape: Cells | None = None,
    shapes: Iterable[Cells] | None = None,
    game: Rules | None = None,
    board: Board | None = None,
    maker_stones: Cells | None = None,
    breaker_stones: Cells | None = None,
    to_move: Player = "maker",
    max_moves: int | None = None,
    winner_only: bool = False,
    from_: Source | Iterable[Source] | None = None,
    no_built_ins: bool = False,
    each_move: bool = False,
    move_proofs: Path | None = None,
    time: float | None = None,
    nodes: int | None = None,
    memory: float | None = None,
    threads: int | None = None,
    seed: int = 0,
    checkpoint: Path | None = None,
    guide: Path | None = None,
    maker_proof: Path | None = None,
    breaker_proof: Path | None = None,
    as_: Form | None = None,
    output: Path | None = None,
    progress: Progress | None = None,
) -> Solution:
    """Finds who wins and in how many moves. Out of time, or on Ctrl-C, it gives the bounds so far.

    >>> solve(shape="I4", board=5).winner
    'breaker'
    """
    return call(Solution, "solve", _shown(locals(), "svg"))


def minimize(
    file: Source = "@best",
    *,
    shape: Cells | None = None,
    shapes: Iterable[Cells] | None = None,
    game: Rules | None = None,
    format: str | None = None,
    board: Board | None = None,
    maker_stones: Cells | None = None,
    breaker_stones: Cells | None = None,
    to_move: Player = "maker",
    card: Card | None = None,
    extra_breaker_stones: int = 0,
    max_moves: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    seed: int = 0,
    guide: Path | None = None,
    output: Path | None = None,
    progress: Progress | None = None,
) -> Proof:
    """Shrinks a certificate without raising its height or its board. Ctrl-C gives the smallest so far."""
    return call(Proof, "minimize", locals())


def train(
    *,
    output: Path,
    shape: Cells | None = None,
    shapes: Iterable[Cells] | None = None,
    game: Rules | None = None,
    board: Board | None = None,
    maker_stones: Cells | None = None,
    breaker_stones: Cells | None = None,
    to_move: Player = "maker",
    for_: Player | None = None,
    guide: Path | None = None,
    time: float | None = None,
    samples: int | None = None,
    threads: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Training:
    """Trains the guides of both players' searches, or only the one `for_` a player."""
    return call(Training, "train", locals())


def classify(
    *,
    shape: Cells | None = None,
    game: Rules | None = None,
    as_: Form | None = None,
    output: Path | None = None,
) -> Classification:
    """Decides every polyomino, or one, each by a checked certificate."""
    return call(Classification, "classify", _shown(locals(), "svg"))


def list() -> Catalogue:
    """Checks and lists the built-in certificates."""
    return call(Catalogue, "list", {})


def _shown(arguments: Mapping[str, Any], form: str) -> dict[str, Any]:
    """Without `as_`, a file gets text as on the command line, and the result the form for a notebook."""
    return {**arguments, "as_": arguments.get("as_") or ("text" if arguments.get("output") else form)}


def _given(arguments: Mapping[str, Any], optional_file: str) -> dict[str, Any]:
    return {key: value for key, value in arguments.items() if key != optional_file or value is not None}


def _show_card(arguments: Mapping[str, Any], card: str) -> Drawing:
    return call(Drawing, "show", {**arguments, "card": card, "all": False, "as_": "svg", "output": None})
