"""A game as states and the moves between them, with no splitting into lands."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from sprouts_lab.engine.board import Board
from sprouts_lab.engine.canonical import canonical
from sprouts_lab.engine.parts import Move, Step
from sprouts_lab.engine.tokens import Cycle, Token
from sprouts_lab.solver.budget import Budget
from sprouts_lab.solver.search import State


class Option(NamedTuple):
    """A state that a move leads to. The move is known only if the state came from a board."""

    state: State
    move: Move | None = None
    points: int = 0


def options_of(state: State, budget: Budget) -> Iterator[Option]:
    """The distinct options of a state, by boards if the game needs them."""
    game, board = state.game, state.board
    if not game.needs_boards:
        for position in state.position.options(game, state.player, budget.check):
            yield Option(State(game, position, (state.player + 1) % game.players))
        return
    assert board is not None
    seen = set()
    for move in board.moves():
        budget.check()
        points = board.points(move) if game.ruleset.ending.instance.scoring else 0
        option = Option(State.of(board.play(move)), move, points)
        if (key := (key_of(option.state), points)) not in seen:
            seen.add(key)
            yield option


def key_of(state: State) -> Hashable:
    """Equal for two states of one game only if play from them, and the turn, are the same."""
    game, board = state.game, state.board
    if not game.needs_boards:
        return state.position, state.player
    assert board is not None
    if any(rule.instance.looks_at != "graph" for rule in game.board_rules):
        return board
    return _drawing(board), state.player


def _drawing(board: Board) -> Hashable:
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
