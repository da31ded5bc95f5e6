"""Numbers that a claim can read off a finished game."""

import sprouts_lab as sl


def spots(board: sl.Board) -> int:
    """The spots, dead or alive; a cross is one spot."""
    return len(board.spots)


def lines(board: sl.Board) -> int:
    """The lines from one spot to the next; a move that adds a spot makes two."""
    return len(board.lines)


def regions(board: sl.Board) -> int:
    """The regions that the lines cut the surface into."""
    return len(board.regions)


def boundaries(board: sl.Board) -> int:
    """The boundaries of all the regions."""
    return sum(len(region.boundaries) for region in board.regions)


def lives(board: sl.Board) -> int:
    """The lives and free arms that are left."""
    return sum(spot.lives for spot in board.spots)


def survivors(board: sl.Board) -> int:
    """The spots with a life left; each free arm counts as a spot of its own."""
    return sum(spot.lives if spot.kind.armed else spot.lives > 0 for spot in board.spots)


def genus_used(board: sl.Board) -> int:
    """The Euler genus that the lines have used up: 2 for a handle, 1 for a crosscap."""
    left = sum(region.type.euler_genus for region in board.regions)
    return board.surface_type.euler_genus - left


@sl.hookimpl
def sprouts_measures() -> dict[str, sl.Measure]:
    measures = (spots, lines, regions, boundaries, lives, survivors, genus_used)
    return {measure.__name__: measure for measure in measures}
