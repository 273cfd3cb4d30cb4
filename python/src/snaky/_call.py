"""From keyword arguments to a command's flags, and from its output to an object or an exception."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import _native
from ._errors import BY_EXIT_CODE
from ._results import Conversion, Proof

Path = str | os.PathLike[str]
Source = Path | bytes | Proof | Conversion
"""A path, `@name` for a built-in certificate, a file's bytes, or what `prove` or `convert` returned."""
Cells = str | Iterable[Iterable[int]]
"""`[(7, 8), (8, 6)]`, or `"7,8 8,6"`."""
Board = int | str | tuple[int, int]
"""`9`, `(10, 9)` or `"10x9"`."""
Progress = Callable[[str], object]
"""Given a line about once a second, and for each better proof. `print` will do."""

_FILES = ("file", "other")
_SEARCHES = ("prove", "solve", "minimize", "train")


def call(command: str, arguments: Mapping[str, Any], result_key: str | None = None) -> dict[str, Any]:
    """Runs a command. A failure is raised, unless its object has `result_key` and so is a result too."""
    flags = dict(arguments)
    progress = flags.pop("progress", None)
    job = _native.Job(*_command_line(command, flags))
    events: dict[str, list[bytes]] = {"printed": [], "note": [], "progress": [], "ended": []}
    try:
        _follow(job, events, progress)
    except KeyboardInterrupt:
        if command not in _SEARCHES:
            raise
        # A second Ctrl-C abandons the job.
        job.interrupt()
        _follow(job, events, None)
        interrupted = True
    except BaseException:
        # It must let go of its checkpoint, and save it.
        job.interrupt()
        _follow(job, events, None)
        raise
    else:
        interrupted = False

    exit_code, notes = events["ended"][0][0], [note.decode() for note in events["note"]]
    result: dict[str, Any] = json.loads(b"".join(events["printed"]))
    for note in notes:
        if note.startswith("warning: "):
            warnings.warn(note.removeprefix("warning: "), stacklevel=3)
    if exit_code == 0 or (exit_code != 2 and result_key in result):
        return result
    if interrupted and exit_code == 3:
        raise KeyboardInterrupt
    told = [note for note in notes if result["error"]["message"].split("\n")[0] in note]
    explanation = told[-1].removeprefix("error: ") if told else result["error"]["message"]
    raise BY_EXIT_CODE[exit_code](explanation, result)


def _follow(job: _native.Job, events: dict[str, list[bytes]], progress: Progress | None) -> None:
    fresh: list[tuple[str, bytes]] = []
    while not events["ended"]:
        try:
            job.wait(fresh)
        finally:
            for kind, content in fresh:
                events[kind].append(content)
            fresh.clear()
        while events["progress"]:
            line = events["progress"].pop(0).decode()
            if progress:
                progress(line)


def _command_line(command: str, flags: dict[str, Any]) -> tuple[list[str], list[bytes]]:
    """The words, and the contents of the files that are named `-`."""
    inputs: list[bytes] = []

    def name(source: Source) -> str:
        if isinstance(source, Proof | Conversion):
            flags["shape"] = flags.get("shape") or source.shape
            text = source.certificate if isinstance(source, Proof) else source.text
            saved = source.file if isinstance(source, Proof) else source.output
            source = text.encode() if text else os.path.abspath(saved or "")
        if isinstance(source, bytes | bytearray | memoryview):
            inputs.append(bytes(source))
            return "-"
        path = os.fspath(source)
        # Only a string names a built-in certificate, and nothing names standard input.
        is_special = path == "-" or (path.startswith("@") and not isinstance(source, str))
        return os.path.join(".", path) if is_special else path

    files = [name(file) for file in [flags.pop(key, None) for key in _FILES] if file is not None]
    known = flags.pop("from_", ())
    known = [known] if isinstance(known, str | bytes | os.PathLike | Proof | Conversion) else known
    words = [f"--from={name(source)}" for source in known]
    if flags.get("goals") is not None:
        flags["goals"] = name(flags["goals"])
    for key, value in flags.items():
        flag = "--" + key.rstrip("_").replace("_", "-")
        if value is True:
            words.append(flag)
        elif value is not None and value is not False:
            words.append(f"{flag}={_text(key, value)}")
    return [command, *words, "--", *files], inputs


def _text(key: str, value: Any) -> str:
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if isinstance(value, str):
        return os.path.join(".", value) if value == "-" else value
    if not isinstance(value, Iterable):
        # Sage writes a rational as a fraction.
        return str(float(value) if key in ("time", "memory") else value)
    if key in ("board", "breaker"):
        return ("x" if key == "board" else ",").join(map(str, value))
    return cells_text(value)


def cells_text(cells: Cells) -> str:
    return cells if isinstance(cells, str) else " ".join(",".join(map(str, cell)) for cell in cells)
