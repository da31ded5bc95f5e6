"""Figures that a start can be made of."""

from itertools import pairwise

import sprouts_lab as sl


def _spots(count: int) -> list[str]:
    return [str(number) for number in range(1, count + 1)]


@sl.figure_counts(spots="size", lines="size", components="1")
def ring(size: int) -> sl.Sketch:
    """Spots on a closed curve; a ring of 1 is a loop."""
    spots = _spots(size)
    return sl.Sketch(list(pairwise(spots + spots[:1])), spots)


@sl.figure_counts(spots="size", lines="size - 1", components="1")
def path(size: int) -> sl.Sketch:
    """Spots in a row, each joined to the next."""
    spots = _spots(size)
    return sl.Sketch(list(pairwise(spots)), spots)


@sl.figure_counts(spots="size + 1", lines="size", components="1")
def claw(size: int) -> sl.Sketch:
    """One spot joined to each of `size` others."""
    return sl.Sketch([("centre", leaf) for leaf in _spots(size)], ["centre"])


@sl.hookimpl
def sprouts_figures() -> dict[str, sl.Figure]:
    return {"ring": ring, "path": path, "claw": claw}
