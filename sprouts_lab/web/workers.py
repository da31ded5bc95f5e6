"""Runs jobs in processes of their own, so that none can hold up the server or outlive its page.

A worker reads a job as a line of JSON, and writes a line for each answer and then an empty one.
"""

from __future__ import annotations

import asyncio
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import suppress

import psutil

from sprouts_lab.errors import SproutsError
from sprouts_lab.extensions.registry import registry
from sprouts_lab.web.budgets import MOST_WORKERS, patience, worker_memory
from sprouts_lab.web.jobs import CREWS
from sprouts_lab.web.messages import Data, as_line, failure

_LONGEST_LINE = 2**26
_SECONDS_BETWEEN_CHECKS = 0.25


class Workers:
    """One crew's processes. Some stand by, since starting one takes longer than most jobs do."""

    def __init__(self, name: str) -> None:
        self.crew = CREWS[name]
        # -P keeps the current folder off the path.
        self._command = [sys.executable, "-P", "-m", "sprouts_lab.web.worker", name]
        self._all: list[Process] = []  # oldest first, as they have most in their caches
        self._busy: set[Process] = set()
        self._freed = asyncio.Condition()
        self._chores: set[asyncio.Task[None]] = set()
        self._jobs = 0
        self._closed = False

    async def warm_up(self) -> None:
        while len(self._all) < self.crew.kept and not self._closed:
            await self._start()

    async def close(self) -> None:
        self._closed = True
        workers = self._all.copy()
        for worker in workers:
            self._stop(worker)
        await asyncio.gather(*self._chores, *(worker.wait() for worker in workers))

    async def answers(self, job: str, request: Data) -> AsyncIterator[bytes]:
        """Each answer as it comes. If the page stops listening, the work stops."""
        self._jobs += 1
        try:
            if self._jobs > MOST_WORKERS:
                raise SproutsError("too much is going on at once; cancel something, or close a tab")
            seconds = patience(request)
            worker = await self._hire()
            began, finished = time.monotonic(), False
            try:
                assert worker.stdin
                worker.stdin.write(as_line([job, request]))
                while (line := await _read(worker, seconds)).strip():
                    yield line
                finished = True
            except SproutsError:
                self._stop(worker)
                raise
            finally:
                chore = asyncio.create_task(self._release(worker, began, finished))
                self._chores.add(chore)
                chore.add_done_callback(self._chores.discard)
        except SproutsError as error:
            yield as_line(failure(error))
        finally:
            self._jobs -= 1

    def _idle(self) -> list[Process]:
        self._all = [worker for worker in self._all if worker.returncode is None]
        return [worker for worker in self._all if worker not in self._busy]

    async def _hire(self) -> Process:
        with suppress(TimeoutError):
            async with asyncio.timeout(self.crew.queue), self._freed:
                await self._freed.wait_for(self._idle)
        while not (idle := self._idle()):
            if self._closed:
                raise SproutsError("Sprouts Lab is stopping")
            await self._start()
        self._busy.add(idle[0])
        return idle[0]

    async def _release(self, worker: Process, began: float, finished: bool) -> None:
        with suppress(SproutsError, TimeoutError):
            async with asyncio.timeout(self.crew.wind_up):
                while not finished:
                    finished = not (await _read(worker, self.crew.wind_up)).strip()
        self._busy.discard(worker)
        if not finished or time.monotonic() - began > self.crew.retire:
            self._stop(worker)
        for spare in self._idle()[self.crew.kept :]:
            self._stop(spare)
        await self.warm_up()
        async with self._freed:
            self._freed.notify_all()

    async def _start(self) -> None:
        # A new session keeps Ctrl-C for the server, which then stops its workers.
        worker = await asyncio.create_subprocess_exec(
            *self._command,
            *registry().plugin_files,
            stdin=PIPE,
            stdout=PIPE,
            limit=_LONGEST_LINE,
            start_new_session=True,
        )
        self._all.append(worker)

    def _stop(self, worker: Process) -> None:
        self._all = [other for other in self._all if other is not worker]
        # `worker.kill` would collect a process that has just died, and asyncio then complains.
        with suppress(psutil.NoSuchProcess):
            if worker.returncode is None:
                psutil.Process(worker.pid).kill()


async def _read(worker: Process, seconds: float) -> bytes:
    """The next line. A search keeps to its own budget, but a plugin's code may keep to none."""
    assert worker.stdout
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_BETWEEN_CHECKS):
                line = await worker.stdout.readline()
            if not line.endswith(b"\n"):
                raise SproutsError("the work stopped before it was done")
            return line
        with suppress(psutil.Error):
            if psutil.Process(worker.pid).memory_info().rss > 2 * worker_memory():
                raise SproutsError("this took too much memory, and was stopped")
    raise SproutsError("this took too long, and was stopped")
