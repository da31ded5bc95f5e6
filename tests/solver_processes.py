"""Real processes for the solver's tests."""

import subprocess
import sys
import time
from contextlib import contextmanager

PATIENCE = 60
HOPELESS = 60
"""An n whose winner no search will find while a test runs."""


@contextmanager
def running(*arguments, module="sprouts_lab", **options):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes | options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(condition):
    give_up = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < give_up
        time.sleep(0.05)
    return found
