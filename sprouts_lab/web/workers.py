"""Runs searches in processes of their own, so that none can hold up the server or outlive its page.

A worker reads a job as a line of JSON, and writes a line for each answer and then an empty one.
"""

from __future__ import annotations

import asyncio
import sys
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from subprocess import PIPE

import psutil

from sprouts_lab.errors import SproutsError
from sprouts_lab.extensions.registry import registry
from sprouts_lab.web.budgets import MOST_WORKERS, patience, worker_memory
from sprouts_lab.web.messages import Data, as_line, failure

_KEPT_IDLE = 2
_LONGEST_LINE = 2**26
_SECONDS_BETWEEN_CHECKS = 0.25
_SECONDS_BEFORE_RETIRING = 10  # a long search leaves its process large


class Workers:
    """Keeps a few processes waiting, since starting one takes longer than most jobs do."""

    def __init__(self) -> None:
        self._idle: list[asyncio.subprocess.Process] = []
        self._busy: set[asyncio.subprocess.Process] = set()
        self._jobs = 0

    async def warm_up(self) -> None:
        while len(self._idle) < _KEPT_IDLE:
            self._idle.insert(0, await _start())

    async def close(self) -> None:
        workers = [*self._idle, *self._busy]
        for worker in workers:
            _stop(worker)
        await asyncio.gather(*(worker.wait() for worker in workers))

    async def answers(self, job: str, request: Data) -> AsyncIterator[bytes]:
        """Each answer as it comes. If the page stops listening, the work stops."""
        self._jobs += 1
        try:
            if self._jobs > MOST_WORKERS:
                raise SproutsError("too many searches are running; cancel one, or close a tab")
            seconds = patience(request)
            worker = await self._hire()
            began, finished = time.monotonic(), False
            try:
                assert worker.stdin
                worker.stdin.write(as_line({"job": job, "request": request}))
                while (line := await _read(worker, seconds)).strip():
                    yield line
                finished = True
            finally:
                self._release(
                    worker, finished and time.monotonic() - began < _SECONDS_BEFORE_RETIRING
                )
        except SproutsError as error:
            yield as_line(failure(error))
        finally:
            self._jobs -= 1

    async def _hire(self) -> asyncio.subprocess.Process:
        self._idle = [worker for worker in self._idle if worker.returncode is None]
        worker = self._idle.pop() if self._idle else await _start()
        self._busy.add(worker)
        return worker

    def _release(self, worker: asyncio.subprocess.Process, reusable: bool) -> None:
        self._busy.discard(worker)
        if reusable:
            self._idle.append(worker)
        else:
            _stop(worker)
        while len(self._idle) > _KEPT_IDLE:
            _stop(self._idle.pop(0))


async def _start() -> asyncio.subprocess.Process:
    # -P keeps the current folder off the path, and the new session keeps Ctrl-C for the server.
    command = [sys.executable, "-P", "-m", "sprouts_lab.web.worker", *registry().plugin_files]
    return await asyncio.create_subprocess_exec(
        *map(str, command), stdin=PIPE, stdout=PIPE, limit=_LONGEST_LINE, start_new_session=True
    )


async def _read(worker: asyncio.subprocess.Process, seconds: float) -> bytes:
    """The next line. A search keeps to its own budget, but a plugin's code may keep to none."""
    assert worker.stdout
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(TimeoutError):
            if line := await asyncio.wait_for(worker.stdout.readline(), _SECONDS_BETWEEN_CHECKS):
                return line
            raise SproutsError("the search stopped unexpectedly")
        with suppress(psutil.Error):
            if psutil.Process(worker.pid).memory_info().rss > 2 * worker_memory():
                raise SproutsError("this took too much memory, and was stopped")
    raise SproutsError("this took too long, and was stopped")


def _stop(worker: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()
