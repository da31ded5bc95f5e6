"""Connected Sprouts: all the lines must hang together. It adds a rule, a measure and a player."""

from dataclasses import dataclass
from pathlib import Path

import networkx as nx

import sprouts_lab as sl


def drawn_parts(board: sl.Board) -> int:
    """The connected parts of the drawing, not counting free spots."""
    graph = board.graph()
    return int(nx.number_connected_components(graph) - nx.number_of_isolates(graph))


@dataclass(frozen=True)
class Connected(sl.Rule):
    """No line may begin a new part of the drawing, once there are enough parts."""

    parts: int = 1

    looks_at = "graph"

    def forbids_move(self, before: sl.Board, move: sl.Move, after: sl.Board) -> str | None:
        if drawn_parts(after) > max(self.parts, drawn_parts(before)):
            return "the line must touch one that is already drawn"
        return None


class Fencer(sl.Player):
    """Of twenty random moves, plays one that splits a region if any does."""

    def choose(self, board: sl.Board, turn: sl.Turn) -> sl.Move:
        moves = [move for _ in range(20) if (move := board.random_move(turn.rng))]
        return max(moves, key=lambda move: len(board.play(move).regions))


@sl.hookimpl
def sprouts_rules() -> dict[str, type[sl.Rule]]:
    return {"connected": Connected}


@sl.hookimpl
def sprouts_measures() -> dict[str, sl.Measure]:
    return {"drawn_parts": drawn_parts}


@sl.hookimpl
def sprouts_players() -> dict[str, type[sl.Player]]:
    return {"fencer": Fencer}


@sl.hookimpl
def sprouts_rulesets() -> list[Path]:
    return [Path(__file__).parent / "rulesets"]
