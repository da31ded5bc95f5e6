"""When two boards are the same game."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING

from sprouts_lab.engine.canonical import canonical
from sprouts_lab.engine.parts import Corner, Region, Step
from sprouts_lab.engine.position import Position
from sprouts_lab.engine.tokens import Cycle, Token, label_of

if TYPE_CHECKING:
    from sprouts_lab.engine.board import Board
    from sprouts_lab.rules.game import Game


def token_at(board: Board, corner: Corner) -> Token:
    """A corner as a position sees it."""
    spot = board.spot(corner.spot)
    label = label_of(spot.kind.name, spot.mark) if board.game.ruleset.rules else ""
    nameless = spot.kind.armed and not board.game.arms_know_their_spot
    name = 0 if nameless else spot.number
    return Token(spot.lives_at(corner.number), name, spot.kind.armed and not nameless, label)


def sees_history(game: Game) -> bool:
    """Whether a rule may tell apart boards that are drawn alike."""
    return any(rule.instance.looks_at != "graph" for rule in game.board_rules)


def outcome(board: Board) -> Hashable:
    """Equal for boards one move from the same board if they are one position up to mirroring."""
    return (drawing_of(board), board.scores) if board.game.needs_boards else board.position


def plainly_alike(first: Board, second: Board) -> bool:
    """Whether two moves between the same spots have one outcome, with no spot renumbered.

    It looks only at the regions that differ, so it is quick on a large board.
    """
    if first.game.needs_boards:
        return outcome(first) == outcome(second)
    one, other = set(first.regions), set(second.regions)
    new = len(first.spots)
    if new != len(second.spots) or first.spot(new).kind != second.spot(new).kind:
        return False
    # Taking different arms of one spot can leave equal walks with different lives.
    changed = {a.number for a, b in zip(first.spots, second.spots, strict=True) if a != b}
    shared = {
        region
        for region in one & other
        if not any(corner.spot in changed for each in region.boundaries for corner, _ in each)
    }
    return _numbered(first, one - shared) == _numbered(second, other - shared)


def _numbered(board: Board, regions: Iterable[Region]) -> Position:
    def token(corner: Corner) -> Token:
        plain = token_at(board, corner)
        return plain._replace(label=f"{plain.label} {plain.name}")

    return Position.of(
        (surface, [[token(corner) for corner, _ in each] for each in boundaries])
        for surface, boundaries in regions
    )


def drawing_of(board: Board) -> Hashable:
    """The whole drawing, dead parts too, whatever the numbers of its spots and lines."""
    areas = tuple(
        (surface, tuple(sum((_walk(board, step) for step in each), ()) for each in boundaries))
        for surface, boundaries in board.regions
    )
    return canonical(areas) if board.spots else areas


def _walk(board: Board, step: Step) -> Cycle:
    """A corner, and the line or free arm by which the walk leaves it."""
    spot = board.spot(step.corner.spot)
    corner = Token(spot.kind.size, spot.number, spot.kind.armed, f"{spot.kind.name}:{spot.mark}")
    if not spot.lines:
        return (corner,)
    line = spot.lines[spot.port_after(step.corner.number) if step.forward else step.corner.number]
    return corner, Token(0, len(board.spots) + line if line else 0)
