"""The classes that a plugin builds on.

Write a rule or an ending as a dataclass: its fields (int, float, bool or str) are the options
that a ruleset can set, as in `rules: [{girth: {k: 4}}]`. Players are numbered from 0.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

if TYPE_CHECKING:
    from sprouts_lab.engine.board import Board
    from sprouts_lab.engine.parts import Move
    from sprouts_lab.rules.pieces import Piece

Sight = Literal["ends", "graph", "history"]
"""What a rule looks at, which decides the reductions that the solver may use.

- `ends`: only what `Ends` holds.
- `graph`: the drawing, with kinds and marks, but not the spots' numbers or the order of moves.
- `history`: anything on the board.
"""


class End(NamedTuple):
    """A spot that a line would end at, and the lives it has left. An arm has one life."""

    kind: str
    lives: int
    mark: str


class Ends(NamedTuple):
    """The two ends of a line, in no special order. `player` is None unless a rule is partisan."""

    first: End
    second: End
    loop: bool
    player: int | None


class Rule:
    """A restriction on moves. Override the methods that you need."""

    looks_at: ClassVar[Sight] = "history"
    partisan: ClassVar[bool] = False
    """Whether the rule treats the players differently."""

    def arrange(self, start: Sequence[Piece], players: int) -> Sequence[Piece]:
        """The pieces to start with. Use `Piece.marked` to put a mark on a piece's spots."""
        return start

    def forbids_ends(self, ends: Ends) -> str | None:
        """Why no line may join these ends, or None if one may."""
        return None

    def mark(self, ends: Ends) -> str:
        """The mark, of letters and digits, for a spot put on this line; "" for none."""
        return ""

    def forbids_move(self, before: Board, move: Move, after: Board) -> str | None:
        """Why the move is illegal, or None. Not asked of a rule that looks only at ends."""
        return None


class GameOver(NamedTuple):
    """How a game ended: who has no move, out of how many players, and the points they have."""

    stuck: int
    players: int
    scores: tuple[int, ...]

    @property
    def last_mover(self) -> int:
        return (self.stuck - 1) % self.players


class Ending(ABC):
    """Who has won once the player to move has no move."""

    scoring: ClassVar[bool] = False
    """Whether moves earn `points`, which may depend on anything that a `graph` rule sees."""

    def points(self, before: Board, move: Move) -> int:
        """What the mover earns. Asked only of a scoring ending."""
        return 0

    @abstractmethod
    def winner(self, over: GameOver) -> int | None:
        """The winning player, or None for a draw."""


class Sketch(NamedTuple):
    """A figure: lines between named spots, and if its drawing matters, where each spot lies."""

    lines: Sequence[tuple[str, str]]
    spots: Sequence[str] = ()
    at: dict[str, tuple[float, float]] | None = None


Figure = Callable[[int], Sketch]
"""Makes the figure of a given size."""
