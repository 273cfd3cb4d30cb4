"""Positions, and games against a certificate."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from . import _native
from ._call import Board, Cells, call, cells_text, flags
from ._record import Drawn, Record
from ._results import Cell, Drawing, Player, Rules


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
        game: Rules = "weak",
        board: Board | None = None,
        maker_stones: Cells = (),
        breaker_stones: Cells = (),
        to_move: Player = "maker",
    ) -> None:
        stones = {"maker_stones": maker_stones, "breaker_stones": breaker_stones}
        given = {"shape": shape, "board": board, **stones, "to_move": to_move}
        self._drawing = call(Drawing, "show", {**given, "game": game, "position": True, "as_": "svg"})
        self._flags = {key: getattr(self._drawing, key) for key in given}
        if game != "weak":
            self._flags["game"] = game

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


class ActiveCard(Record):
    """The card of Maker's last claim, as it lies on the board."""

    name: str
    pivot: Cell
    requirement: frozenset[Cell]
    envelope: frozenset[Cell]
    height: int


class Game(Drawn):
    """A game against a certificate, as `play` returns it. It is true unless the strategy has failed."""

    file: str
    game: Rules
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
    """Whether Maker owns a copy of the shape."""
    builder: Player | None
    """The player who has ended the game by owning a `copy`. In the weak game, only Maker can."""
    copy: list[Cell] | None
    steps: list[Step]

    _match: _native.Match

    def __init__(self, file: _native.Certificate | bytes | str, arguments: dict[str, Any]) -> None:
        self._start = (file, arguments)
        self._take(_native.Match(file, arguments))

    def play(self, cell: Iterable[int] | str) -> Cell | None:
        """Claims a cell, and returns the strategy's answer. An illegal move raises and changes nothing."""
        self._match.play(flags({"replies": [cell]})["replies"])
        self._take(self._match)
        return self.answer

    def undo(self) -> None:
        """Takes back your last move, and its answer."""
        self._match.undo()
        self._take(self._match)

    def clone(self) -> Game:
        """The same game, to be played on apart from this one. `copy.copy` does the same."""
        game = object.__new__(Game)
        game._start = self._start
        game._take(self._match.copy())
        return game

    def free_cells(self) -> list[Cell]:
        """The cells that you may play. On the plane, or a very large board, those that a drawing shows."""
        return self._match.free_cells()

    def active_card(self) -> ActiveCard | None:
        """`None` before Maker's first claim, and against a certificate of Breaker's."""
        card = self._match.active_card()
        return ActiveCard({"name": card[0], **card[1]}) if card else None

    def hint(self) -> str:
        """Advice on your next move."""
        return self._match.hint()

    def draw(self, as_: str = "text") -> str:
        """The game so far, as `text`, `svg`, `tikz` or `json`."""
        return self._match.draw(as_)

    @property
    def text(self) -> str | None:  # type: ignore[override]
        """The game in the form that `as_` named, unless it is saved."""
        arguments = self._start[1]
        return None if "output" in arguments or arguments["as_"] == "json" else self.draw(arguments["as_"])

    def _take(self, match: _native.Match) -> None:
        json, exit_code, *_ = match.state()
        # The attributes that have been read so far are of the old state.
        self.__dict__ = {"json": json, "_exit_code": exit_code, "_start": self._start, "_match": match}

    def __copy__(self) -> Game:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Game:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        file, arguments = self._start
        moves = self.maker if self.player == "maker" else self.breaker
        return Game, (file, {**arguments, "replies": cells_text(moves)})
