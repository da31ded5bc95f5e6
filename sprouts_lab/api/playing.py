"""A computer's moves and hints, for the terminal and the web page."""

from __future__ import annotations

from sprouts_lab.extensions.registry import registry
from sprouts_lab.playing.hints import Hint, hint
from sprouts_lab.playing.opponents import Decision, Opponent

__all__ = ["Decision", "Hint", "Opponent", "hint", "player_names"]


def player_names() -> list[str]:
    """The computer players that are installed."""
    return [entry.name for entry in registry().entries("player").values()]
