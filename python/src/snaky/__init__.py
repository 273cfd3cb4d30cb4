"""Verify, explain and find strategies in polyomino achievement games.

Each command of `snaky` is a function of the same name. Its flags are keyword arguments, and its JSON
keys are attributes of the result.

>>> import snaky
>>> snaky.verify("@best").height
15
>>> snaky.solve(shape="L5", board=6).at_most
7
"""

from ._call import Certificate
from ._commands import (
    classify,
    convert,
    diff,
    explore,
    minimize,
    play,
    prove,
    show,
    solve,
    stress,
    table,
    train,
    verify,
)
from ._commands import list as list  # Not in `__all__`, where it would hide the built-in.
from ._errors import CertificateError, Error, LimitError, UsageError
from ._game import ActiveCard, Game, Position, Step
from ._native import __version__
from ._record import Record
from ._results import (
    Answer,
    Bound,
    Bounds,
    BuiltIn,
    Card,
    Catalogue,
    Cell,
    Child,
    Classification,
    Comparison,
    Conversion,
    Decision,
    Difference,
    Drawing,
    Fault,
    Loss,
    Node,
    Page,
    Place,
    Placement,
    Player,
    Proof,
    Refutation,
    Row,
    Run,
    Size,
    Solution,
    Stress,
    Table,
    Training,
    Value,
    Verdict,
)

__all__ = [
    "ActiveCard",
    "Answer",
    "Bound",
    "Bounds",
    "BuiltIn",
    "Card",
    "Catalogue",
    "Cell",
    "Certificate",
    "CertificateError",
    "Child",
    "Classification",
    "Comparison",
    "Conversion",
    "Decision",
    "Difference",
    "Drawing",
    "Error",
    "Fault",
    "Game",
    "LimitError",
    "Loss",
    "Node",
    "Page",
    "Place",
    "Placement",
    "Player",
    "Position",
    "Proof",
    "Record",
    "Refutation",
    "Row",
    "Run",
    "Size",
    "Solution",
    "Step",
    "Stress",
    "Table",
    "Training",
    "UsageError",
    "Value",
    "Verdict",
    "__version__",
    "classify",
    "convert",
    "diff",
    "explore",
    "minimize",
    "play",
    "prove",
    "show",
    "solve",
    "stress",
    "table",
    "train",
    "verify",
]
