"""The jobs that the page can ask for, and the two crews of worker processes that do them."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import NamedTuple


class Crew(NamedTuple):
    """`jobs` names each job's function in this package; only the workers import it.

    `kept` workers stand by. The times are seconds: how long a job would rather `queue` for one of
    them than start another, how long one that nobody waits for has to `wind_up`, and after how long
    a job its worker should `retire`.
    """

    jobs: Mapping[str, str]
    kept: int
    queue: float
    wind_up: float
    retire: float


CREWS = {
    # A worker keeps the pictures that it has drawn, so it is worth waiting for and keeping.
    "drawing": Crew(
        {
            "catalog": "library:catalog",
            "source": "library:source",
            "open": "library:open_file",
            "export": "library:export",
            "board": "scenes:board",
            "solid": "solids:solid",
            "ways": "ways:ways",
        },
        kept=1,
        queue=2,
        wind_up=10,
        retire=math.inf,
    ),
    # A search should stop as soon as it is cancelled, and a long one leaves its process large.
    "searching": Crew(
        {
            "reply": "thinking:reply",
            "analysis": "thinking:analysis",
            "check": "definitions:check",
            "compare": "comparisons:compare",
            "report": "comparisons:report",
        },
        kept=2,
        queue=0,
        wind_up=1,
        retire=10,
    ),
}

STREAMING = ("analysis", "compare")
"""These take a function to give answers to as they come. Other jobs return their one answer."""
