"""Serves the page on this computer's loopback address."""

from __future__ import annotations

import os
import socket

import uvicorn

from sprouts_lab.errors import SproutsError
from sprouts_lab.web.app import create_app

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8967
_ANY_PORT = 0


def listen(port: int | None) -> socket.socket:
    """Without a port, the usual one if it is free: a browser keeps its games by address."""
    try:
        return socket.create_server((_LOOPBACK, _USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(_ANY_PORT)
        cause = os.strerror(error.errno or 0).lower()
        raise SproutsError(f"cannot serve on port {port}: {cause}; try another --port") from None


def address_of(listener: socket.socket) -> str:
    return f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"


def serve(listener: socket.socket) -> None:
    """Runs until it is interrupted."""
    config = uvicorn.Config(
        create_app(),
        loop="asyncio",
        ws="none",
        log_level="warning",
        proxy_headers=False,
        server_header=False,
    )
    uvicorn.Server(config).run([listener])
