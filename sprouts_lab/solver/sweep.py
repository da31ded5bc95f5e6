"""Solves many problems, and reports each row as soon as it is known."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from sprouts_lab.solver.result import Problem, Result
from sprouts_lab.solver.settings import VALUES
from sprouts_lab.solver.solver import Solver, why_meaningless

_SECONDS_FOR_AN_EXTRA = 0.1
_SECONDS_FOR_ALL_EXTRAS = 2.0


class Sweep:
    """`results` holds the rows that are known so far, so that an interrupted sweep keeps them."""

    def __init__(self, problems: Sequence[Problem], solver: Solver, extras: bool = False) -> None:
        """With `extras`, rows also get the values not asked for that come quickly."""
        self.problems = problems
        self.results: dict[int, Result] = {}
        self.working_on: Problem | None = None
        self._solver = solver
        self._extras = extras

    @property
    def rows(self) -> list[Result]:
        return [self.results[index] for index in sorted(self.results)]

    def run(self, on_result: Callable[[Result], None] | None = None) -> list[Result]:
        for index, problem in enumerate(self.problems):
            self.working_on = problem
            self.results[index] = self._solver.solve(problem)
            if on_result:
                on_result(self.results[index])
        if self._extras:
            self._add_extras()
        self.working_on = None
        return self.rows

    def _add_extras(self) -> None:
        """The cheapest first: value by value, and within a value from the smallest n up."""
        give_up = time.monotonic() + _SECONDS_FOR_ALL_EXTRAS
        solved = [index for index, row in self.results.items() if row.status == "solved"]
        for value in (value for value in VALUES if value not in self._solver.settings.values):
            too_slow = set()
            for index in sorted(solved, key=lambda index: self.results[index].n or 0):
                problem, row = self.problems[index], self.results[index]
                if time.monotonic() > give_up:
                    return
                if (row.ruleset, row.surface) in too_slow or why_meaningless(
                    problem.state.game, value
                ):
                    continue
                self.working_on = problem
                budget = self._solver.budget().at_most(_SECONDS_FOR_AN_EXTRA)
                fuller = self._solver.extend(problem, row, [value], budget)
                if fuller.status == "solved":
                    self.results[index] = replace(fuller, engine=row.engine)
                else:
                    too_slow.add((row.ruleset, row.surface))
