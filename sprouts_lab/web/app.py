"""The routes: the page, its files, and one for the jobs that it asks for."""

from __future__ import annotations

import json
import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from sprouts_lab.web import library, scenes, solids, ways
from sprouts_lab.web.budgets import REQUEST_BYTES
from sprouts_lab.web.guards import Guard
from sprouts_lab.web.messages import Data, as_line, failure
from sprouts_lab.web.worker import SEARCHES
from sprouts_lab.web.workers import Workers

_STATIC = Path(__file__).with_name("static")
_LINES_OF_JSON = "application/x-ndjson"
# These search for nothing, and share the pictures that the server keeps.
_IN_THREADS: dict[str, Callable[[Data], Data]] = {
    "catalog": library.catalog,
    "source": library.source,
    "open": library.open_file,
    "board": scenes.board,
    "solid": solids.solid,
    "ways": ways.ways,
    "export": library.export,
}


def create_app() -> Starlette:
    workers = Workers()
    # Windows may have .js registered as plain text, which a browser will not run as a module.
    mimetypes.add_type("text/javascript", ".js")

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        await workers.warm_up()
        yield
        await workers.close()

    async def job(request: Request) -> Response:
        name = request.path_params["job"]
        if name in SEARCHES:
            answers = workers.answers(name, await _body(request))
            return StreamingResponse(answers, media_type=_LINES_OF_JSON)
        if name in _IN_THREADS:
            answer = await run_in_threadpool(_answer, _IN_THREADS[name], await _body(request))
            return Response(answer, media_type=_LINES_OF_JSON)
        raise HTTPException(404)

    routes = [
        Route("/api/{job}", job, methods=["POST"]),
        Mount("/", StaticFiles(directory=_STATIC, html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard)], lifespan=lifespan)


def _answer(job: Callable[[Data], Data], request: Data) -> bytes:
    try:
        return as_line(job(request))
    except Exception as error:
        return as_line(failure(error))


async def _body(request: Request) -> Data:
    # Another site's form cannot send JSON, and its scripts must ask first.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(415, "the request must be JSON")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > REQUEST_BYTES:
                raise HTTPException(
                    413, f"that is too large; the limit is {REQUEST_BYTES >> 20} MB"
                )
        data = json.loads(body)
    except (ValueError, RecursionError, ClientDisconnect):
        data = None
    if not isinstance(data, dict):
        raise HTTPException(400, "the request must be a JSON object")
    return data
