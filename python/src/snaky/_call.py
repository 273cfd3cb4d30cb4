"""From keyword arguments to the library's options, and from its results to records."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from . import _native
from ._errors import UsageError, usage_error
from ._record import Record
from ._results import Conversion, Proof, Rules, Solution

Path = str | os.PathLike[str]
Cells = str | Iterable[Iterable[int] | str]
"""`[(7, 8), (8, 6)]`, or `"7,8 8,6"`."""
Board = int | str | tuple[int, int]
"""`9`, `(10, 9)`, `"10x9"` or `"plane"`, and for cards `"envelope"` or a picture."""
Progress = Callable[[str], object]
"""Given a line about once a second, and for each better proof. `print` will do."""
Result = TypeVar("Result", bound=Record)


class Certificate:
    """A file that is read and evaluated once. Any function takes it in place of a file.

    >>> import snaky
    >>> snaky.verify(Certificate("@L5"), board=6).height
    7
    """

    def __init__(
        self,
        file: Source,
        *,
        shape: Cells | None = None,
        game: Rules | None = None,
        format: str | None = None,
    ) -> None:
        self._native = _native.Certificate(
            native_file(file), flags({"shape": shape, "game": game, "format": format})
        )

    @property
    def text(self) -> str:
        """The file's text."""
        return self._native.text

    @property
    def shape(self) -> str:
        """The shape that it was read for."""
        return self._native.shape


Source = Path | bytes | Certificate | Proof | Conversion | Solution
"""A path, `@name` for a built-in certificate, a file's bytes, a `Certificate`, or a result that holds one."""

_SWITCHES = (
    "all",
    "any_placement",
    "as_job",
    "each_move",
    "free_cells",
    "no_built_ins",
    "position",
    "winner_only",
)


def call(kind: type[Result], command: str, arguments: Mapping[str, Any]) -> Result:
    """Runs a command. A result that could not be saved is raised, and is in the exception's `json`."""
    rest = dict(arguments)
    known = rest.pop("from_", None)
    known = [] if known is None else known
    is_one = isinstance(known, str | bytes | Record) or not isinstance(known, Iterable)
    files: dict[str, list[Any]] = {"from_": [known] if is_one else [*known]}
    files |= {key: [rest.pop(key)] for key in ("file", "other", "goals") if key in rest}
    sources = {key: [native_file(file) for file in named] for key, named in files.items()}
    progress = rest.pop("progress", None)
    result = kind._of(_native.run(command, flags(rest), sources, progress))
    if result._exit_code == 2:
        raise UsageError(result.json["error"]["message"], result.json)
    return result


def native_file(source: Source) -> _native.Certificate | bytes | str:
    if isinstance(source, Solution) and (proof := source.maker_proof or source.breaker_proof):
        source = proof
    if isinstance(source, Certificate | Proof | Conversion) and source._native:
        return source._native
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not isinstance(source, str | os.PathLike):
        raise usage_error(f"this {type(source).__name__} is no file, and holds no certificate")
    # Only a string names a built-in certificate.
    return source if isinstance(source, str) and source.startswith("@") else _path(source)


def flags(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments that are given, as plain values: NumPy and Sage have numbers of their own."""
    plain = {key: _plain(key, value) for key, value in arguments.items() if value is not None}
    if "shape" in plain and "shapes" in plain:
        raise usage_error("give shape or shapes, and not both")
    return plain


def _plain(key: str, value: Any) -> object:
    try:
        if key in _SWITCHES:
            return bool(value)
        if key in ("breaker_proof", "checkpoint", "guide", "jobs", "maker_proof", "move_proofs", "output"):
            return _path(value)
        if key in ("breaker_stones", "maker_stones", "shape") or key.endswith("replies"):
            return cells_text(value)
        if key == "shapes":
            return [value] if isinstance(value, str) else [cells_text(shape) for shape in value]
        if key in ("memory", "time"):
            return float(value)
        if key == "breaker":
            return value.split(",") if isinstance(value, str) else [*value]
        if key == "card":
            # A float would lose the difference between 708.1 and 708.10.
            return value if isinstance(value, str) else str(operator.index(value))
        if key == "board" and not isinstance(value, str):
            return "x".join(map(str, value)) if isinstance(value, Iterable) else str(value)
        return value if isinstance(value, str) else operator.index(value)
    except (TypeError, ValueError) as error:
        raise usage_error(f"{key}: {error}") from None


def _path(path: Path) -> str:
    """Nothing names a standard stream, or a built-in certificate."""
    name = os.fspath(path)
    return os.path.join(".", name) if name == "-" or name.startswith("@") else name


def cells_text(cells: Cells) -> str:
    if isinstance(cells, str):
        return cells
    return " ".join(cell if isinstance(cell, str) else _pair(*cell) for cell in cells)


def _pair(*coordinates: int) -> str:
    x, y = map(operator.index, coordinates)
    return f"{x},{y}"
