"""The solver for games whose lands do not add up.

That is games for three or more, partisan games, scoring games, and rules that see the board.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import count

from sprouts_lab.solver.budget import Budget
from sprouts_lab.solver.game_trees import Forest
from sprouts_lab.solver.search import State
from sprouts_lab.solver.state_graph import key_of, options_of

_Scores = tuple[int, ...]


@dataclass(eq=False, slots=True)
class _Node:
    state: State
    options: list[tuple[_Node, int]] | None = None  # each with the points that it earns
    can_win: dict[tuple[int, _Scores], bool] = field(default_factory=dict)
    nimber: int | None = None
    lengths: frozenset[int] | None = None
    tree: int | None = None


class WholeSearch:
    """Serves the states of one game."""

    engine = "python"

    def __init__(self) -> None:
        self._nodes: dict[Hashable, _Node] = {}
        self._forest = Forest()
        self._budget = Budget()

    def winner(self, state: State, budget: Budget) -> int | None:
        root, players = self._begin(state, budget), state.game.players
        scores = state.board.scores if state.board else (0,) * players
        for turn in range(players):
            if self._can_win(root, (state.player + turn) % players, scores):
                return turn
        return None

    def nimber(self, state: State, budget: Budget) -> int:
        return self._nimber(self._begin(state, budget))

    def lengths(self, state: State, budget: Budget) -> tuple[int, ...]:
        return tuple(sorted(self._lengths(self._begin(state, budget))))

    def trees(self, state: State, budget: Budget) -> int:
        return self._forest.count_within(self._tree(self._begin(state, budget)))

    def _begin(self, state: State, budget: Budget) -> _Node:
        self._budget = budget
        return self._node(state)

    def _node(self, state: State) -> _Node:
        return self._nodes.setdefault(key_of(state), _Node(state))

    def _options(self, node: _Node) -> list[tuple[_Node, int]]:
        if node.options is None:
            options = options_of(node.state, self._budget)
            node.options = [(self._node(option.state), option.points) for option in options]
        self._budget.check()
        return node.options

    def _can_win(self, node: _Node, hero: int, scores: _Scores) -> bool:
        """Whether one player can force a win when all the others play against them."""
        if (hero, scores) not in node.can_win:
            mover, options = node.state.player, self._options(node)
            wins = not options and node.state.game.winner(mover, scores) == hero
            for option, points in options:
                after = (*scores[:mover], scores[mover] + points, *scores[mover + 1 :])
                wins = self._can_win(option, hero, after)
                if wins == (mover == hero):
                    break  # the mover has found what they wanted
            node.can_win[hero, scores] = wins
        return node.can_win[hero, scores]

    def _nimber(self, node: _Node) -> int:
        if node.nimber is None:
            taken = {self._nimber(option) for option, _ in self._options(node)}
            node.nimber = next(value for value in count() if value not in taken)
        return node.nimber

    def _lengths(self, node: _Node) -> frozenset[int]:
        if node.lengths is None:
            further = [self._lengths(option) for option, _ in self._options(node)]
            node.lengths = frozenset([1 + each for some in further for each in some] or [0])
        return node.lengths

    def _tree(self, node: _Node) -> int:
        if node.tree is None:
            node.tree = self._forest.tree([self._tree(each) for each, _ in self._options(node)])
        return node.tree
