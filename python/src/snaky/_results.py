"""What the commands return. docs/cli.md says what each key means."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

from . import _native as native
from ._record import Drawn, Record

Cell = tuple[int, int]
"""(x, y), with y growing upwards."""
Size = tuple[int, int]
"""(width, height)."""
Player = Literal["maker", "breaker"]
Rules = Literal["weak", "strong"]
"""Whether Breaker only blocks, or also wins by building first."""


class Fault(Record):
    """Why a file was rejected, or a search stopped."""

    code: str
    message: str
    line: int | None
    column: int | None


class Placement(Record):
    """A symmetry, numbered as in the `cards` format, and then a shift."""

    symmetry: int
    shift: Cell


class Refutation(Record):
    """A game that a file's policy loses."""

    maker: list[Cell]
    breaker: list[Cell | None]
    """`None` is a pass."""
    card: int | None
    line: int | None
    node: int | None
    unanswered: Cell | None


class TraceStep(Record):
    """A card that requires a cell, and the child that it has the cell from."""

    card: int
    inline: int | None
    child: int | None
    line: int | None
    column: int | None


class RequiredCell(Record):
    """A required cell that Maker does not own, and where it comes from."""

    cell: Cell
    trace: list[TraceStep]
    cause: Literal["base", "envelopes", "declared"]


class Verdict(Record):
    """What a well-formed file proves. It is true only if the claim has passed."""

    file: str
    verdict: Literal["verified", "holds", "rejected", "limit"]
    winner: Player | None
    move: Cell | None
    """What the player to move should claim."""
    shape: str
    shapes: list[str]
    game: Rules
    format: str
    sha256: str
    published: str | None
    board: Size | None
    error: Fault | None

    height: int | None
    """The most moves that Maker needs. This and the keys below it are for cards."""
    cards: int | None
    combinations: int | None
    references: int | None
    reply_classes: int | None
    card: int | None
    inline: int | None
    board_cells: int | None
    required: list[RequiredCell] | None
    envelope_cells: int | None
    requirement: frozenset[Cell] | None
    placement: Placement | None
    unanswered: list[Cell] | None
    refutation: Refutation | None

    survives: int | None
    """The moves that Breaker stops, if not all. This and the keys below it are for Breaker's files."""
    nodes: int | None
    period: Size | None
    dominoes: int | None
    escape: list[Cell] | None

    def __bool__(self) -> bool:
        return self.verdict in ("verified", "holds")


class Proof(Verdict):
    """A certificate that a search found, verified. Any function takes it in place of a file."""

    certificate: str | None
    """Its text, unless it was saved."""
    seconds: float | None
    positions: int | None
    answered_replies: list[Cell] | None
    open_replies: list[Cell] | None
    jobs: int | None
    jobs_error: Fault | None
    checkpoint_error: Fault | None

    _native: native.Certificate

    def _hold(self, certificate: native.Certificate, proofs: object) -> None:
        self._native = certificate


class Conversion(Verdict):
    """A certificate in another format, and the verdict on the original."""

    to: str
    output: str | None
    text: str | None
    """The new file, unless it was saved."""
    breaker: Verdict | None
    """The verdict on Breaker's file, if there were two."""

    _native: native.Certificate | None = None

    def _hold(self, certificate: native.Certificate | None, proofs: object) -> None:
        self._native = certificate

    def __bool__(self) -> bool:
        return True


class Child(Record):
    """A card, placed in the frame of its parent."""

    card: int
    inline: int | None
    placement: Placement
    guards: list[Cell] | None


class CardStatement(Record):
    """Maker, to move and owning the requirement, wins within the height if Breaker avoids the envelope."""

    card: int
    inline: int | None
    """Which parenthesis of the card's line opens it, if it is an inline combination."""
    pivot: Cell
    requirement: frozenset[Cell]
    envelope: frozenset[Cell]
    height: int


class Card(CardStatement):
    """A card of a file, with its children."""

    order: int | None
    line: int | None
    children: list[Child]

    _redraw: Callable[[str], Drawing] | None = None

    @property
    def name(self) -> str:
        """`708`, or `708.2` for an inline combination."""
        return f"{self.card}.{self.inline}" if self.inline else str(self.card)

    def _repr_svg_(self) -> str | None:
        drawing = self._redraw(self.name) if self._redraw else None
        # The file may have changed since it was read.
        return drawing.text if drawing and drawing.cards == [self] else None


class Answer(Record):
    """A reply or a pass, and the node to go on with."""

    reply: Cell | None
    node: int
    symmetry: int


class Bound(Record):
    """A limit on Maker's moves, and the only cells that Maker may own already."""

    moves: int
    cells: frozenset[Cell]


class Threat(Record):
    """A reply that completes a copy for Breaker, who owns its other cells."""

    reply: Cell
    stones: frozenset[Cell]


class Node(Record):
    """One node of a defence."""

    node: int
    survives: int | None
    copies: int
    zone: frozenset[Cell]
    required: frozenset[Cell] | None
    reserved: frozenset[Cell] | None
    threats: list[Threat] | None
    bound: Bound | None
    pairs: list[tuple[Cell, Cell]]
    answers: list[Answer]
    summands: list[Answer] | None


class Drawing(Drawn):
    """Cards, the nodes of a defence, a pairing, or a bare position."""

    file: str | None
    cards: list[Card] | None
    inline_combinations: list[Card] | None
    nodes: list[Node] | None
    board: Size | None
    period: Size | None
    pairs: list[tuple[Cell, Cell]] | None
    escape: list[Cell] | None
    shape: str | None
    game: Rules | None
    maker_stones: list[Cell] | None
    breaker_stones: list[Cell] | None
    to_move: Player | None

    _redraw: Callable[[str], Drawing] | None = None

    def _part(self, kind: type[Record], json: dict[str, Any]) -> Record:
        part = kind(json)
        if isinstance(part, Card):
            part._redraw = self._redraw
        return part


class Row(Record):
    """All the placements of one child. An inline combination has a `name`, and no `card`."""

    card: int | None
    name: str | None
    requirement: frozenset[Cell]
    envelope_cells: int
    free_cells: int | None
    height: int
    placements: int
    remaining: int
    guards: list[Cell] | None
    order: int | None


class Table(Record):
    """A card's intersection table. `pandas.DataFrame(table.rows)` makes a frame of it."""

    file: str
    card: int
    inline: int | None
    pivot: Cell
    order: int | None
    rows: list[Row]
    text: str | None
    """The form that `as_` named, unless it was saved."""

    def _repr_markdown_(self) -> str | None:
        return self.text if self.text and self.text.startswith("|") else None


class Bounds(Record):
    """Both ends of what is proved of a number. `None` is no bound."""

    at_least: int | None
    at_most: int | None


class Value(Bounds):
    """Maker's moves in all, if the player to move claims a cell."""

    cell: Cell
    winner: Player | None


class Solution(Bounds, Drawn):
    """Who wins a position, and in how many of Maker's moves. It is true if all that was asked is known."""

    winner: Player | None
    exact: bool
    """Whether the bounds have met. If not, `error` says what stopped the search."""
    move: Cell | None
    moves: list[Value] | None
    maker_source: str | None
    """The file that gave the upper bound, unless a search has found it."""
    breaker_source: str | None
    shape: str
    shapes: list[str]
    game: Rules
    board: Size | None
    to_move: Player
    nodes: int
    seconds: float
    error: Fault | None
    checkpoint_error: Fault | None

    maker_proof: Proof | None
    """The certificate of the upper bound. As a file, a solution stands for this, or else for Breaker's."""
    breaker_proof: Proof | None

    def _hold(self, certificate: object, proofs: list[tuple[Any, ...] | None]) -> None:
        self.maker_proof, self.breaker_proof = (Proof._of(proof) if proof else None for proof in proofs)


class Place(Record):
    """A card or a node in one of two files."""

    card: int
    inline: int | None
    line: int | None
    source: str | None


class Difference(Record):
    """The first card in which two files differ."""

    card: int | None
    inline: int | None
    line: int | None
    differs: list[str]
    places: list[Place | None]


class CardName(Record):
    """A card, or the combination that one of the parentheses of its line opens."""

    card: int
    inline: int | None


class Overlap(Record):
    """What two files have in common. Each pair names a card of the first file and one of the second."""

    combinations: list[int]
    shared: list[tuple[CardName, CardName]]
    stronger: list[list[tuple[CardName, CardName]]] | None
    """For each file, the further cards of the other that it has in a stronger form."""


class Comparison(Record):
    """Whether two certificates are equal. It is true if they are."""

    files: list[str]
    equal: bool
    first: Difference | None
    overlap: Overlap | None


class Loss(Record):
    """A game that a strategy lost."""

    message: str
    card: int | None
    game: list[Cell]
    first_stone: Cell | None


class Run(Record):
    """A strategy's games against one opponent."""

    breaker: str
    coverage: str
    games: int
    lines: int
    states: int
    copies: int | None
    replacements: int
    unreached_replacements: int
    losses: int
    first_loss: Loss | None
    longest: int
    at_most: int | None
    longest_game: list[Cell]
    first_stone: Cell | None


class Stress(Record):
    """A strategy's games before a referee. It is true if none was lost."""

    file: str
    winner: Player | None
    game: Rules
    board: str
    seed: int
    runs: list[Run]


class Page(Record):
    """A web page that has been written."""

    file: str
    output: str
    is_proof: bool
    bytes: int
    sha256: str
    offered_sha256: str | None
    """The hash of the file that the page offers, if comments were left out of it."""
    comments_left_out: int | None


class Training(Record):
    """What a guide has learnt from."""

    samples: int
    breaker_samples: int
    chance: float | None
    """With a position, the chance that Maker wins it, as the guide now sees it."""
    seconds: float


class Decision(Record):
    """Who wins one shape, and the built-in certificate that shows it."""

    picture: str
    cells: list[Cell]
    name: str | None
    winner: Player | None
    moves: int | None
    certificate: str | None
    least_board: Bounds | None
    on_least_board: Bounds | None
    on_plane: Bounds | None


class Classification(Drawn):
    """Who wins each shape."""

    game: Rules
    shapes: list[Decision]


class BuiltIn(Record):
    """A certificate that is named as `@name`."""

    name: str
    shape: str
    game: Rules
    height: int | None
    board: Size | None
    cards: int | None
    winner: Player | None
    about: str


class Catalogue(Record):
    """The built-in certificates."""

    certificates: list[BuiltIn]
