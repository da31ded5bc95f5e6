"""Everything that can go wrong for a user, and where it went wrong."""

from __future__ import annotations

import warnings
from typing import NamedTuple


class Place(NamedTuple):
    """A file or an option, and a line and column in it, counted from 1; 0 when there is none."""

    source: str
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return ":".join(str(part) for part in self if part)

    def shifted(self, characters: int) -> Place:
        """The place so many characters further along the line."""
        return self._replace(column=self.column + characters) if self.column else self


class SproutsError(Exception):
    """The base of every error that a user can cause."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message, place)
        self.message = message
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class IllegalMoveError(SproutsError):
    """The move cannot be made on this board; the message says why."""


class PluginError(SproutsError):
    """A plugin failed; the message names it."""


class SproutsWarning(UserWarning):
    """Something that the user should know, and that does not stop the work."""


def warn(message: str, place: Place | None = None) -> None:
    warnings.warn(f"{place}: {message}" if place else message, SproutsWarning, stacklevel=2)
