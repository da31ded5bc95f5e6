"""Answers a problem: picks the search that the rules allow, and fills in the row."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Any

from sprouts_lab.engine.endless import endlessness
from sprouts_lab.rules.game import Game
from sprouts_lab.solver.budget import Budget, OverBudgetError
from sprouts_lab.solver.land_search import LandSearch
from sprouts_lab.solver.result import PLAYER_NAMES, Problem, Result, Status
from sprouts_lab.solver.search import Search, State
from sprouts_lab.solver.settings import Settings
from sprouts_lab.solver.whole_search import WholeSearch

# The Python searches take a few frames for each move of a game, and none on the C stack.
_RECURSION_LIMIT = 100_000


class Solver:
    """Keeps its last search, since neighbouring problems share most of their work."""

    def __init__(self, settings: Settings, cancel: threading.Event | None = None) -> None:
        self.settings = settings
        self._cancel = cancel
        self._last: tuple[Hashable, Search] | None = None

    def solve(self, problem: Problem) -> Result:
        if refusal := _refuse(problem):
            return refusal
        return self.extend(problem, problem.row, self.settings.values, self.budget())

    def budget(self) -> Budget:
        """A fresh budget for one row."""
        return Budget(self.settings.timeout, self.settings.memory, self._cancel)

    def extend(
        self, problem: Problem, row: Result, values: Iterable[str], budget: Budget
    ) -> Result:
        """The row with further values, as far as the budget reaches."""
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
        began = time.perf_counter()
        search = self._search_for(problem.state.game)
        found: dict[str, Any] = {}
        reasons = [row.reason] if row.reason else []
        try:
            for value in values:
                if reason := why_meaningless(problem.state.game, value):
                    reasons.append(reason)
                else:
                    found |= _compute(search, problem.state, value, budget)
        except OverBudgetError as over:
            found["status"] = over.status
            reasons.append(over.reason)
            if over.status == "memory":
                self._last = None
        seconds = round(row.seconds + time.perf_counter() - began, 4)
        reason = "; ".join(reasons) or None
        return replace(row, **found, engine=search.engine, seconds=seconds, reason=reason)

    def _search_for(self, game: Game) -> Search:
        by_lands = game.convention is not None and not game.needs_boards
        key = (game.inserts, game.loops, game.ruleset.rules) if by_lands else game
        if self._last is None or self._last[0] != key:
            self._last = key, LandSearch(game) if by_lands else WholeSearch()
        return self._last[1]


def why_meaningless(game: Game, value: str) -> str | None:
    """Why a value has no meaning in a game, or None if it has one."""
    if value in ("nimber", "trees") and game.partisan:
        return f"a partisan game has no {value}: the players have different moves"
    if value == "nimber" and game.convention != "normal":
        return "only normal play for two has a nimber"
    return None


def _refuse(problem: Problem) -> Result | None:
    state = problem.state
    if state.game.needs_boards and state.board is None:
        reason = "these rules look at the whole board, which a position string does not hold"
        return replace(problem.row, status="unsupported", reason=reason)
    if endless := endlessness(state.game, state.position):
        status: Status = "endless" if endless.certain else "unsupported"
        return replace(problem.row, status=status, reason=endless.reason)
    return None


def _compute(search: Search, state: State, value: str, budget: Budget) -> dict[str, Any]:
    if value != "winner":
        return {value: getattr(search, value)(state, budget)}
    game = state.game

    def winner(starter: int) -> str:
        board = state.board and replace(state.board, player=starter)
        turn = search.winner(replace(state, player=starter, board=board), budget)
        return ("draw" if game.players == 2 else "none") if turn is None else PLAYER_NAMES[turn]

    if not game.partisan:
        return {"winner": winner(state.player)}
    winners = tuple(winner(starter) for starter in range(game.players))
    return {"winner": winners[state.player], "winners_by_starter": winners}
