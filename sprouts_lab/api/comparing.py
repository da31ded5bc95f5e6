"""Comparing variants across surfaces and sizes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import overload

from sprouts_lab.api.checking import length_formula
from sprouts_lab.output.formats import render
from sprouts_lab.output.report import Report
from sprouts_lab.output.side_by_side import Formulas, SideBySide
from sprouts_lab.rules.inheritance import RulesetLike
from sprouts_lab.rules.surface import DEFAULT_SURFACE, SurfaceLike
from sprouts_lab.solver.grid import Grid, Sizes
from sprouts_lab.solver.result import Result
from sprouts_lab.solver.settings import Settings
from sprouts_lab.solver.solver import Solver
from sprouts_lab.solver.sweep import Sweep

DEFAULT_SIZES = "1..4"


class Comparison(Sequence[Result]):
    """The rows of a grid, by ruleset, then surface, then n. It prints side by side."""

    def __init__(self, grid: Grid, rows: Iterable[Result]) -> None:
        self._grid = grid
        self._rows = tuple(rows)

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Result]: ...
    def __getitem__(self, index: int | slice) -> Result | Sequence[Result]:
        return self._rows[index]

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        return self.render().rstrip()

    def _repr_html_(self) -> str:
        return self.render("html")

    def render(self, format: str = "table") -> str:
        """As a table, json, csv, markdown, latex or html."""
        return render(comparison_report(self._grid, self._rows), format)


def length_formulas(grid: Grid) -> Formulas:
    return {
        (ruleset.name, surface.name): length_formula(ruleset, surface)
        for ruleset in grid.rulesets
        for surface in grid.surfaces
    }


def comparison_report(
    grid: Grid, rows: Sequence[Result], formulas: Formulas | None = None
) -> Report:
    return SideBySide(grid, rows).report(formulas or length_formulas(grid))


def compare(
    rulesets: RulesetLike | Iterable[RulesetLike],
    surfaces: SurfaceLike | Iterable[SurfaceLike] = DEFAULT_SURFACE,
    n: Sizes = DEFAULT_SIZES,
    *,
    overrides: Mapping[str, object] | None = None,
    values: str | Iterable[str] | None = None,
    timeout: float | None = None,
    memory: int | str | None = None,
    engine: str = "auto",
    jobs: int | None = None,
    cache: bool = True,
    on_result: Callable[[Result], None] | None = None,
) -> Comparison:
    """Solves every ruleset on every surface for every n.

    Without `values`, each row gets the winner and what else comes quickly. `timeout` is for each
    row. An override may be a range: `{"spots.x.lives": range(2, 6)}`. `on_result` is called with
    each row as soon as it is solved.
    """
    settings = Settings.read(
        "winner" if values is None else values, timeout, memory, engine, jobs, cache
    )
    grid = Grid.read(rulesets, surfaces, n, overrides)
    sweep = Sweep(grid.problems(), Solver(settings), extras=values is None)
    return Comparison(grid, sweep.run(on_result))
