"""Charts of a comparison: who wins, how long games can last, and how long random ones do."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sprouts_lab.drawing import captions, palette
from sprouts_lab.drawing.findings import Finding, labels, verdict_of
from sprouts_lab.drawing.page import MARGIN, Page, text_width
from sprouts_lab.output.side_by_side import SideBySide
from sprouts_lab.playing.simulation import Simulation
from sprouts_lab.solver.grid import Grid

MOST_CHARTS = 60

_FONT = 8.0
_ROW = 17.0
_WIDEST_LABEL = 150.0
_CHART = 128 + 84j
_CHART_CELL = 164 + 142j
_SMALL_CHART = 178 + 84j
_BAND = palette.tint(palette.WINNING, 0.16)


def comparison_plate(grid: Grid, findings: Sequence[Finding]) -> Figure:
    """The grid of winners, and below it the lengths of each variant on each surface."""
    variants, surfaces = labels(grid.rulesets), labels(grid.surfaces)
    table = SideBySide(grid, [row for each in findings for row in each.rows.values()])
    cells = []
    for finding in findings:
        rows = [finding.rows.get(n) for n in grid.sizes]
        cells.append([(verdict_of(row), table.marks(row) if row else "") for row in rows])
    texts = {f"{v.words}{marks} {v.nimber}" for line in cells for v, marks in line}
    cell_width = max(text_width(text, _FONT) for text in texts) + 14
    first, second = (
        min(max(text_width(words, _FONT, bold=True) for words in each.values()), _WIDEST_LABEL) + 10
        for each in (variants, surfaces)
    )
    charted = findings[:MOST_CHARTS]
    columns = len(grid.surfaces) if 1 < len(grid.surfaces) <= 5 else min(len(charted), 4)
    grid_width = first + second + cell_width * len(grid.sizes)
    page = Page(max(grid_width, columns * _CHART_CELL.real, 330) + 2 * MARGIN)

    captions.write_heading(page, "Who wins", "with best play, and the *nimber where it is known")
    left = (page.width - grid_width) / 2
    middles = left + first + second + cell_width * (np.arange(len(grid.sizes)) + 0.5)
    y = page.take(_ROW) - _ROW / 2
    for x, n in zip(middles, grid.sizes, strict=True):
        page.text(complex(x, y), f"n = {n}", _FONT, palette.FAINT)
    for finding, line in zip(findings, cells, strict=True):
        if finding.surface == grid.surfaces[0]:
            page.take(4)
            at, name = complex(left, page.bottom - _ROW / 2), variants[finding.ruleset.name]
            page.text(at, name, _FONT, align="left", bold=True, room=_WIDEST_LABEL)
        y, name = page.take(_ROW) - _ROW / 2, surfaces[finding.surface.name]
        page.text(complex(left + first, y), name, _FONT, align="left", room=_WIDEST_LABEL)
        for x, (verdict, marks) in zip(middles, line, strict=True):
            page.box(complex(x, y), complex(cell_width - 2, _ROW - 2), verdict.fill, "none")
            words = f"{verdict.words}{marks} {verdict.nimber}".strip()
            colour = palette.INK if verdict.known else palette.FAINT
            page.text(complex(x, y), words, _FONT, colour, italic=not verdict.known)
    page.take(4)
    for words in marks_legend(grid, "".join(marks for line in cells for _, marks in line)):
        at = complex(page.width / 2, page.take(11) - 6)
        page.text(at, words, 7.5, palette.FAINT, room=page.width - 2 * MARGIN)

    page.take(16)
    omitted = f"; the first {MOST_CHARTS} charts" if len(findings) > MOST_CHARTS else ""
    captions.write_heading(page, "How many moves a game can last", f"against its formula{omitted}")
    tallest = max(_tallest(finding) for finding in charted)
    for index, finding in enumerate(charted):
        if index % columns == 0:
            page.take(_CHART_CELL.imag)
        x = page.width / 2 + (index % columns - (columns - 1) / 2) * _CHART_CELL.real + 10
        top, room = complex(x, page.bottom + _CHART_CELL.imag), _CHART_CELL.real - 12
        name = f"{variants[finding.ruleset.name]} · {surfaces[finding.surface.name]}"
        page.text(top - 10j, name, _FONT, bold=True, room=room)
        page.text(top - 21j, finding.formula_words, 7.5, palette.WINNING, room=room)
        axes = page.chart(top - 30j - _CHART.real / 2 - 1j * _CHART.imag, _CHART)
        _plot_lengths(axes, finding, grid.sizes, tallest)
    captions.write_key(page, _LENGTH_SIGNS)
    return page.figure()


def marks_legend(grid: Grid, used: str) -> list[str]:
    from sprouts_lab.output.side_by_side import BY_SURFACE, BY_VARIANT

    meanings = {
        BY_VARIANT: f"the variant changes the winner (against {grid.rulesets[0].name})",
        BY_SURFACE: f"the surface changes the winner (against {grid.surfaces[0].name})",
    }
    return [f"{mark} {meaning}" for mark, meaning in meanings.items() if mark in used]


def lengths_chart(finding: Finding, sizes: Sequence[int]) -> Figure:
    page, axes = _small_page()
    _plot_lengths(axes, finding, sizes, _tallest(finding))
    return page.figure()


def sample_chart(sample: Simulation) -> Figure:
    """The share of the games that had each length."""
    page, axes = _small_page()
    shares = [games / sample.games for games in sample.lengths.values()]
    axes.bar(list(sample.lengths), shares, width=0.8, color=palette.tint(palette.INK, 0.5))
    axes.set(xlabel="moves", xlim=(min(sample.lengths) - 1.5, max(sample.lengths) + 1.5))
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
    return page.figure()


def _small_page() -> tuple[Page, Axes]:
    page = Page(_SMALL_CHART.real + 42)
    page.take(_SMALL_CHART.imag + 8)
    return page, page.chart(complex(34, -6 - _SMALL_CHART.imag), _SMALL_CHART)


def _tallest(finding: Finding) -> int:
    found = (length for row in finding.rows.values() for length in row.lengths or ())
    return max([1, *found, *(most or least for least, most in finding.bounds.values())])


def _plot_lengths(axes: Axes, finding: Finding, sizes: Sequence[int], tallest: int) -> None:
    """Each n has a bar for what the formula allows, and a dot for each length that occurs."""
    top, pad = 1.06 * tallest + 0.6, max(0.4, tallest / 45)
    for n, (least, most) in finding.bounds.items():
        if least or most is not None:
            high = top if most is None else most + pad
            axes.bar(
                n, high - least + pad, 0.5, least - pad, color=_BAND, ec=palette.WINNING, lw=0.4
            )
    points = [(n, length) for n, row in finding.rows.items() for length in row.lengths or ()]
    size = float(np.clip(0.8 * _CHART.imag / tallest, 1.2, 3.4))
    axes.plot(*np.reshape(points, (-1, 2)).T, "o", ms=size, mew=0, color=palette.INK)
    for n, row in finding.rows.items():
        if row.lengths is None and row.status != "solved" and len(sizes) <= 16:
            look = {"size": 6.5, "color": palette.FAINT, "style": "italic", "rotation": 90}
            axes.text(n, 0.04 * top, row.status, look, ha="center", va="bottom")
    axes.set(xlabel="n", ylabel="moves", xlim=(min(sizes) - 0.6, max(sizes) + 0.6), ylim=(0, top))
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))


_LENGTH_SIGNS: dict[str, captions.Sign] = {
    "occurs in some game (where searched)": lambda page, at: page.dots(
        [at + 3], "o", 3, palette.INK, palette.INK
    ),
    "allowed by the formula": captions.box_sign(_BAND, palette.WINNING),
}
