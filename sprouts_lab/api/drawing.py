"""Pictures of games, as files."""

from __future__ import annotations

import json
from pathlib import Path

from sprouts_lab.drawing.captions import game_title
from sprouts_lab.drawing.files import figure_bytes, house_style
from sprouts_lab.drawing.geometry import picture_of
from sprouts_lab.drawing.plates import board_plate
from sprouts_lab.engine.board import Board
from sprouts_lab.names import choose
from sprouts_lab.rules.text_files import write_file


def draw(board: Board, path: str | Path, *, title: str | None = None) -> None:
    """Writes a board's picture as PNG, SVG, PDF or JSON, by the file's suffix."""
    format = choose("picture format", Path(path).suffix[1:], ("png", "svg", "pdf", "json"))
    picture = picture_of(board)
    if format == "json":
        write_file(Path(path), json.dumps(picture.to_json()))
        return
    with house_style():
        figure = board_plate(picture, game_title(board) if title is None else title)
        write_file(Path(path), figure_bytes(figure, format))


def board_svg(board: Board) -> str:
    """A board's picture, for a notebook."""
    with house_style():
        return figure_bytes(board_plate(picture_of(board), game_title(board)), "svg").decode()
