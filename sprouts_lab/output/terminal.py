"""Draws a report so that it fits the terminal."""

from __future__ import annotations

import io
import shutil
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich import box
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from sprouts_lab.output.escaping import one_line
from sprouts_lab.output.report import Cell, Report, Sheet

_STYLES = {"plain": "", "marked": "bold yellow", "faint": "dim"}
_GAP = 2
_WIDEST_HEADER = 16
_RULED_HEAD = box.Box("    \n    \n ── \n    \n    \n    \n    \n    \n")


class _Column(NamedTuple):
    number: int
    header: str
    width: int | None


def draw(report: Report, colour: bool) -> str:
    width = max(shutil.get_terminal_size().columns, 30)
    text = io.StringIO()
    console = Console(file=text, width=width, force_terminal=colour, highlight=False)
    for part in report.parts:
        for block in [_text(part), ""] if isinstance(part, str) else _blocks(part, width):
            console.print(block)
    return "\n".join(line.rstrip() for line in text.getvalue().split("\n")).rstrip() + "\n"


def _text(words: str, style: str = "") -> Text:
    return Text(one_line(words), style)


def _blocks(sheet: Sheet, width: int) -> Iterator[RenderableType]:
    if sheet.title:
        yield _text(sheet.title, "bold")
    rows = sheet.cells()
    columns = [
        _Column(
            number, header, _width(header, [row[number] for row in rows]) if sheet.keys else None
        )
        for number, header in enumerate(sheet.headers)
    ]
    if not sheet.keys or _span(columns) <= width:
        yield from (_table(columns, rows, any(sheet.headers)), "")
        return
    # Too wide: the first of several keys becomes a line of its own, and then columns are shed.
    stacked = int(sheet.keys > 1)
    for panel in _panels(columns[stacked : sheet.keys], columns[sheet.keys :], width):
        yield _table(panel, [], True)
        for row in rows:
            if stacked and row[0].text:
                yield _text(row[0].text, "underline")
            yield _table(panel, [row], False)
        yield ""


def _width(header: str, cells: Sequence[Cell]) -> int:
    """A long header wraps rather than widen its column."""
    words = [*header.split(), *(cell.text for cell in cells)]
    return max(min(cell_len(header), _WIDEST_HEADER), *map(cell_len, words), 1)


def _span(columns: Sequence[_Column]) -> int:
    return sum((column.width or 0) + _GAP for column in columns) - _GAP


def _panels(keys: list[_Column], others: list[_Column], width: int) -> Iterator[list[_Column]]:
    panel = keys
    for column in others:
        if panel != keys and _span([*panel, column]) > width:
            yield panel
            panel = keys
        panel = [*panel, column]
    yield panel


def _table(columns: Sequence[_Column], rows: Sequence[Sequence[Cell]], headed: bool) -> Table:
    table = Table(
        box=_RULED_HEAD,
        show_edge=False,
        show_header=headed,
        padding=(0, _GAP - 1, 0, 0),
        pad_edge=False,
    )
    for column in columns:
        table.add_column(_text(column.header), overflow="fold", width=column.width)
    for row in rows:
        cells = (row[column.number] for column in columns)
        table.add_row(*(_text(cell.text, _STYLES[cell.style]) for cell in cells))
    return table
