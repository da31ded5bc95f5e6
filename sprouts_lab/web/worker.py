"""A worker process: see workers.py. Its arguments are the plugin files to load."""

from __future__ import annotations

import json
import os
import sys
import warnings
from collections.abc import Callable

from sprouts_lab.errors import SproutsWarning
from sprouts_lab.extensions.registry import load_plugin
from sprouts_lab.web import comparisons, definitions, thinking
from sprouts_lab.web.messages import Data, Emit, as_line, failure

SEARCHES: dict[str, Callable[[Data, Emit], None]] = {
    "reply": thinking.reply,
    "analysis": thinking.analysis,
    "check": definitions.check,
    "compare": comparisons.compare,
    "report": comparisons.report,
}


def main() -> None:
    # Whatever a plugin prints must go to the terminal, and not among the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    warnings.simplefilter("ignore", SproutsWarning)  # the server has given them once already

    def send(line: bytes) -> None:
        try:
            answers.write(line)
            answers.flush()
        except OSError:
            os._exit(0)  # the server has gone

    def emit(data: Data) -> None:
        send(as_line(data))

    for path in sys.argv[1:]:
        load_plugin(path)
    for line in sys.stdin.buffer:
        order = json.loads(line)
        try:
            SEARCHES[order["job"]](order["request"], emit)
        except Exception as error:
            emit(failure(error))
        send(b"\n")


if __name__ == "__main__":
    main()
