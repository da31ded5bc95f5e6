"""Looking into the cache, and clearing it."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from sprouts_lab.errors import Place, SproutsError
from sprouts_lab.solver.cache.database import cache_path, transaction

_SUMMARY = """
    SELECT CAST(rules AS TEXT), count(*), total(seconds), 0 FROM results GROUP BY 1
    UNION ALL
    SELECT CAST(rules AS TEXT), 0, 0.0, coalesce(sum(length(data)), 0) FROM facts GROUP BY 1
"""


class Holding(NamedTuple):
    """What the cache has for one set of rules. `seconds` is what its results took to find."""

    rules: str
    results: int
    seconds: float
    fact_bytes: int


def holdings() -> list[Holding]:
    with transaction(cache_path(), writing=False) as connection:
        return [Holding(*row) for row in connection.execute(_SUMMARY)] if connection else []


def size_on_disk() -> int:
    with suppress(OSError):
        return cache_path().stat().st_size
    return 0


def clear() -> None:
    """Deletes the file, which works however damaged it is."""
    path = cache_path()
    try:
        for file in (path.with_name(f"{path.name}-journal"), path):
            if file.exists():
                file.unlink()
    except OSError as error:
        cause = str(error.strerror).lower()
        raise SproutsError(f"cannot clear the cache: {cause}", Place(str(path))) from None
