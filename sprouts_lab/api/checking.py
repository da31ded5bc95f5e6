"""Deriving a ruleset's formulas, and checking claims about it."""

from __future__ import annotations

from sprouts_lab.rules.ruleset import Ruleset
from sprouts_lab.rules.surface import Surface


def length_formula(ruleset: Ruleset, surface: Surface) -> str | None:
    """What is proved about the number of moves for every n, such as `2n <= moves <= 3n - 1`.

    None if nothing can be derived. It never raises.
    """
    return None


def length_bounds(ruleset: Ruleset, surface: Surface, n: int) -> tuple[int, int | None]:
    """The fewest and the most moves that the derivation allows; None if it has no upper bound."""
    return 0, None
