from collections.abc import Mapping, Sequence

import click

from sprouts_lab.cli.options import (
    PRINTING,
    SOLVING,
    Shared,
    overrides_option,
    shared_options,
    sizes_option,
    surfaces_option,
)
from sprouts_lab.cli.progress import run_sweep

# What a bare `compare` shows: a grid in which both the variant and the surface change the winner.
_TOUR_RULESETS = ("normal", "misere", "brussels", "star")
_TOUR_SURFACES = ("plane", "torus", "projective-plane")


@click.command("compare")
@click.argument("rulesets", nargs=-1)
@surfaces_option
@sizes_option("1..4")
@overrides_option
@shared_options(*SOLVING, *PRINTING)
def command(
    rulesets: Sequence[str],
    surfaces: Sequence[str],
    sizes: str | None,
    overrides: Mapping[str, str],
    shared: Shared,
) -> None:
    """Solve variants on surfaces, and show them side by side.

    With no ruleset it shows a tour. --set and a surface's K take ranges too:
    --set spots.x.lives=2..5, -s crosscaps-1..5.
    """
    from sprouts_lab.api.comparing import DEFAULT_SIZES, comparison_report, length_formulas
    from sprouts_lab.rules.surface import DEFAULT_SURFACE
    from sprouts_lab.solver.grid import Grid
    from sprouts_lab.solver.solver import Solver
    from sprouts_lab.solver.sweep import Sweep

    solver = Solver(shared.settings())
    grid = Grid.read(
        rulesets or _TOUR_RULESETS,
        surfaces or (DEFAULT_SURFACE if rulesets else _TOUR_SURFACES),
        DEFAULT_SIZES if sizes is None else sizes,
        overrides,
    )
    sweep = Sweep(grid.problems(), solver, extras=shared.values is None)
    formulas = length_formulas(grid)  # now, so that Ctrl-C need not wait for them
    run_sweep(sweep, lambda rows: shared.show(comparison_report(grid, rows, formulas)))
