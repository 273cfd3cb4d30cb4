"""Positions, and games against a certificate."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ._call import Board, Cells, call, cells_text
from ._errors import UsageError
from ._record import Drawn, Record
from ._results import Cell, Drawing, Player


class Position(Mapping[str, Any]):
    """A position that draws itself, and that any function takes as `**position`.

    >>> import snaky
    >>> snaky.solve(**Position(shape="I3", maker_stones=[(0, 0), (1, 0)], to_move="breaker")).at_most
    1
    """

    def __init__(
        self,
        *,
        shape: Cells = "snaky",
        board: Board | None = None,
        maker_stones: Cells = (),
        breaker_stones: Cells = (),
        to_move: Player = "maker",
    ) -> None:
        stones = {"maker_stones": maker_stones, "breaker_stones": breaker_stones}
        flags = {"shape": shape, "board": board, **stones, "to_move": to_move}
        self._drawing = Drawing(call("show", {**flags, "position": True, "as_": "svg"}))
        self._flags = {key: getattr(self._drawing, key) for key in flags}

    def __getitem__(self, key: str) -> Any:
        return self._flags[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._flags)

    def __len__(self) -> int:
        return len(self._flags)

    def __repr__(self) -> str:
        return f"Position({', '.join(f'{key}={value!r}' for key, value in self.items())})"

    def _repr_svg_(self) -> str | None:
        return self._drawing.text


class Step(Record):
    """Why the strategy made one move. Which keys it has depends on the kind of certificate."""

    replacement: bool
    """Whether another cell was played, since the strategy's own was taken."""
    card: int | None
    inline: bool | None
    height: int | None
    pivot: Cell | None
    symmetry: int | None
    shift: Cell | None
    partner: Cell | None
    rule: str | None
    node: int | None
    child: int | None


class Game(Drawn):
    """A game against a certificate, as `play` returns it."""

    file: str
    board: str
    player: Player
    """Your side."""
    maker: list[Cell]
    """Maker's moves, in order."""
    breaker: list[Cell]
    maker_stones: list[Cell]
    """Maker's stones at the start."""
    breaker_stones: list[Cell]
    to_move: Player
    """The player who started."""
    answer: Cell | None
    """The strategy's move since your last one."""
    over: bool
    won: bool
    """Whether Maker owns a `copy` of the shape."""
    copy: list[Cell] | None
    steps: list[Step]

    def __init__(self, json: dict[str, Any], arguments: Mapping[str, Any]) -> None:
        super().__init__(json)
        self._arguments = arguments

    def play(self, cell: Iterable[int] | str) -> Cell | None:
        """Claims a cell, and returns the strategy's answer. An illegal move raises and changes nothing."""
        if self.over:
            raise _refusal("the game is over")
        move = cell if isinstance(cell, str) else cells_text([cell])
        self._replay(f"{cells_text(self._own_moves())} {move}")
        return self.answer

    def undo(self) -> None:
        """Takes back your last move, and its answer."""
        if not self._own_moves():
            raise _refusal("there is nothing to undo")
        self._replay(self._own_moves()[:-1])

    def draw(self, as_: str = "text") -> str:
        """The game so far, as `text`, `svg` or `tikz`."""
        flags = {"replies": self._own_moves(), "as_": as_, "output": None}
        return str(call("play", {**self._arguments, **flags}, "steps")["text"])

    def _own_moves(self) -> list[Cell]:
        return self.maker if self.player == "maker" else self.breaker

    def _replay(self, replies: Cells) -> None:
        json = call("play", {**self._arguments, "replies": replies}, "steps")
        # The attributes that have been read so far are of the old state.
        self.__dict__ = {"json": json, "_arguments": self._arguments}


def _refusal(message: str) -> UsageError:
    error = {"code": "illegal-move", "message": message, "line": None, "column": None}
    return UsageError(message, {"error": error})
