"""A JSON object whose keys are typed attributes."""

from __future__ import annotations

import reprlib
from collections.abc import Iterator, Mapping
from types import UnionType
from typing import TYPE_CHECKING, Any, TypeVar, Union, get_args, get_origin, get_type_hints

Kind = TypeVar("Kind", bound="Record")
_HINTS: dict[type, dict[str, Any]] = {}
_brief = reprlib.Repr()
_brief.maxlevel = 2
_brief.maxstring = 70


class Record(Mapping[str, Any]):
    """An object that a command prints under `--json`. A key that it lacks reads as `None`.

    It is true exactly if the command would exit 0. It is also a mapping of its keys, without any long text,
    so `pandas.DataFrame` makes a table of a list of them.
    """

    json: dict[str, Any]
    """The object itself."""

    _exit_code = 0

    def __init__(self, json: dict[str, Any]) -> None:
        self.json = json

    @classmethod
    def _of(cls: type[Kind], reply: tuple[Any, ...]) -> Kind:
        record = cls(reply[0])
        record._exit_code = reply[1]
        record._hold(*reply[2:])
        return record

    def _hold(self, certificate: Any, proofs: Any) -> None:
        """Keeps the certificates that came with it."""

    def __bool__(self) -> bool:
        return self._exit_code == 0

    def __iter__(self) -> Iterator[str]:
        return (key for key in self.json if not _is_long(self.json[key]))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, key: str) -> Any:
        if key not in self.json:
            raise KeyError(key)
        return getattr(self, key)

    # Type checkers would otherwise accept a misspelt attribute.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            hint = _hints(type(self)).get(name)
            if hint is None:
                raise AttributeError(f"{type(self).__name__} has no attribute {name!r}", name=name, obj=self)
            value = self.__dict__[name] = self._convert(hint, self.json.get(name))
            return value

    def _convert(self, hint: Any, value: Any) -> object:
        origin, arguments = get_origin(hint), get_args(hint)
        if value is None:
            return None
        if origin in (Union, UnionType):
            return self._convert(arguments[0], value)
        if origin is list:
            return [self._convert(arguments[0], item) for item in value]
        if origin is tuple:
            return tuple(self._convert(*pair) for pair in zip(arguments, value, strict=True))
        if origin is frozenset:
            return frozenset(map(tuple, value))
        return self._part(hint, value) if origin is None and issubclass(hint, Record) else value

    def _part(self, kind: type[Record], json: dict[str, Any]) -> Record:
        return kind(json)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *_hints(type(self))})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and type(other) is type(self) and other.json == self.json

    def __repr__(self) -> str:
        shown = ((key, value) for key, value in self.json.items() if value is not None and key != "text")
        return f"{type(self).__name__}({', '.join(f'{key}={_brief.repr(value)}' for key, value in shown)})"


def _is_long(value: object) -> bool:
    return isinstance(value, str) and "\n" in value


def _hints(kind: type) -> dict[str, Any]:
    if kind not in _HINTS:
        hints = get_type_hints(kind).items()
        _HINTS[kind] = {name: hint for name, hint in hints if name != "json" and name[0] != "_"}
    return _HINTS[kind]


class Drawn(Record):
    """A result that a notebook shows as a picture."""

    text: str | None
    """The form that `as_` named, unless it was saved."""

    def _repr_svg_(self) -> str | None:
        return self.text if self.text and self.text.startswith("<svg") else None
