"""The options that say what `solve` and `moves` are about."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sprouts_lab.cli.options import Handler, overrides_option, sizes_option, surfaces_option
from sprouts_lab.errors import SproutsError

if TYPE_CHECKING:
    from sprouts_lab.solver.result import Problem


@dataclass(frozen=True)
class Subject:
    ruleset: str
    surfaces: Sequence[str]
    sizes: str | None
    overrides: Mapping[str, str]
    position: str | None
    positions: Path | None

    def problems(self) -> list[Problem]:
        from sprouts_lab.api.solving import read_positions, refuse_surface_beside_position
        from sprouts_lab.rules.game import DEFAULT_N
        from sprouts_lab.rules.surface import DEFAULT_SURFACE
        from sprouts_lab.solver.grid import Grid
        from sprouts_lab.solver.result import Problem

        sizes = DEFAULT_N if self.sizes is None else self.sizes
        grid = Grid.read(self.ruleset, self.surfaces or DEFAULT_SURFACE, sizes, self.overrides)
        if self.position is None and self.positions is None:
            return grid.problems()
        refuse_surface_beside_position(self.surfaces)
        if self.position is not None and self.positions is not None:
            raise SproutsError("give either --position or --positions, not both")
        if len(grid.sizes) > 1:
            raise SproutsError("beside a position, -n only sizes the kinds of spot; give one n")
        if self.positions is not None:
            return [each for game in grid.games() for each in read_positions(self.positions, game)]
        return [Problem.of_position(game, self.position or "") for game in grid.games()]

    def problem(self) -> Problem:
        first, *others = self.problems()
        if others:
            raise SproutsError("this command takes one position: give one surface and one n")
        return first


def subject_options(handler: Handler) -> Handler:
    """Gives a command the argument `subject`."""

    @functools.wraps(handler)
    def with_subject(**arguments: Any) -> Any:
        subject = Subject(**{field.name: arguments.pop(field.name) for field in fields(Subject)})
        return handler(subject=subject, **arguments)

    decorators = [
        click.argument("ruleset", default="normal"),
        surfaces_option,
        sizes_option("3"),
        overrides_option,
        click.option("--position", metavar="STRING", help="Instead of the start, as in 0*2.AB|AB."),
        click.option("--positions", metavar="FILE", type=Path, help="Positions, one a line."),
    ]
    decorated: Handler = with_subject
    for decorate in reversed(decorators):
        decorated = decorate(decorated)
    return decorated
