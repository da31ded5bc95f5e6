"""A worker process: see workers.py. Its arguments are its crew, and the plugin files to load."""

from __future__ import annotations

import json
import os
import pkgutil
import sys
import warnings

from sprouts_lab.errors import SproutsWarning
from sprouts_lab.extensions.registry import load_plugin
from sprouts_lab.web.jobs import CREWS, STREAMING
from sprouts_lab.web.messages import Data, as_line, failure


def main(crew: str, *plugins: str) -> None:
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

    for path in plugins:
        load_plugin(path)
    jobs = {
        name: pkgutil.resolve_name(f"sprouts_lab.web.{function}")
        for name, function in CREWS[crew].jobs.items()
    }
    for line in sys.stdin.buffer:
        name, request = json.loads(line)
        try:
            if name in STREAMING:
                jobs[name](request, emit)
            else:
                emit(jobs[name](request))
        except Exception as error:
            emit(failure(error))
        send(b"\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
