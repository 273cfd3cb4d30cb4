"""The exceptions, one for each exit code of the command line."""

from __future__ import annotations

from typing import Any


class Error(Exception):
    """A command has failed. Its text is the command line's, with any fault underlined."""

    def __init__(self, explanation: str, json: dict[str, Any]) -> None:
        super().__init__(explanation, json)
        self.json = json
        """All that the command reported, such as the `open_replies` of a search."""
        self.code: str = json["error"]["code"]
        """A stable word for the cause, such as `bad-digit`."""
        self.message: str = json["error"]["message"]
        self.file: str | None = json.get("file")
        self.line: int | None = json["error"]["line"]
        self.column: int | None = json["error"]["column"]

    def __str__(self) -> str:
        return str(self.args[0])


class CertificateError(Error):
    """A file is malformed, or is not the proof that the command needs."""


class UsageError(Error, ValueError):
    """An argument is wrong, a move is illegal, or a file cannot be read or written."""


class LimitError(Error):
    """A limit was reached, and the question is still open."""


BY_EXIT_CODE: dict[int, type[Error]] = {1: CertificateError, 2: UsageError, 3: LimitError}


def usage_error(message: str) -> UsageError:
    return UsageError(message, {"error": {"code": "usage", "message": message, "line": None, "column": None}})
