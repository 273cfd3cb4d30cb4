"""What `explain` returns. docs/explain.md says what each key means."""

from __future__ import annotations

import base64

from ._record import Record
from ._results import CardStatement, Cell, Rules


class Lemma(Record):
    """A numbered card, and the share of the games that pass through it."""

    card: int
    share: float
    uses: int
    requirement: frozenset[Cell]
    envelope_cells: int
    height: int
    line: int | None


class Reply(Record):
    """A reply to the pivot, and the child that answers it."""

    cell: Cell | None
    """`None` stands for every cell outside the envelope."""
    child: int
    card: int
    inline: int | None
    pivot: Cell
    moves_left: int


class Round(Record):
    """A claim of Maker's, and the reply to it."""

    maker: Cell
    card: int
    inline: int | None
    height: int
    replacement: bool
    breaker: Cell | None


class Account(CardStatement):
    """Why a card is true, and how a game by it goes. A notebook shows its words, and then its figures."""

    file: str
    shape: str
    game: Rules
    proves: str | None
    games: int | None
    lemmas: list[Lemma]
    replies: list[Reply]
    main_line: list[Round]
    is_longest: bool
    copy: list[Cell] | None
    text: str | None
    """The form that `as_` named, unless it was saved."""
    svg: str
    """Its figures, or the one that `figure` named."""

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_markdown_(self) -> str | None:
        if not (self.text and self.text.startswith("## ")):
            return None
        image = base64.b64encode(self.svg.encode()).decode()
        return f"{self.text}\n![The figures](data:image/svg+xml;base64,{image})\n"
