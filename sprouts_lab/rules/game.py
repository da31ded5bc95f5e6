"""A ruleset on a surface for one n: everything that the engine needs to know, as plain values."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from sprouts_lab import limits
from sprouts_lab.errors import SproutsError
from sprouts_lab.extensions.kinds import End, Ends, GameOver, Rule
from sprouts_lab.rules.choices import Choice
from sprouts_lab.rules.pieces import Piece
from sprouts_lab.rules.ruleset import Ruleset, SpotKind
from sprouts_lab.rules.surface import Surface

DEFAULT_N = 3

Convention = Literal["normal", "misere"]


class Insert(NamedTuple):
    """What a line gets: a kind of spot or None, and the free arms on the line's left and right."""

    kind: SpotKind | None
    left_arms: int = 0
    right_arms: int = 0


@dataclass(frozen=True)
class Game:
    """Calls into plugins' rules and endings go through here, so that a failure names its plugin."""

    ruleset: Ruleset
    surface: Surface
    n: int

    def __post_init__(self) -> None:
        if isinstance(self.n, bool) or not isinstance(self.n, int) or self.n < 1:
            raise SproutsError(f"n must be a whole number from 1, but it is {self.n!r}")
        limits.enforce("n", self.n, limits.N)
        _ = self.inserts  # a bad choice of spot for a line should show before any move is made

    @property
    def players(self) -> int:
        return self.ruleset.players

    @property
    def loops(self) -> bool:
        return self.ruleset.loops

    def kind(self, name: str) -> SpotKind:
        return self.ruleset.kind(name).at(self.n)

    @cached_property
    def inserts(self) -> tuple[Insert, ...]:
        """Each thing that the mover can put on a line."""
        inserts: list[Insert] = []
        for name in self.ruleset.adds:
            kind = self.kind(name) if name else None
            if kind and kind.size < 2:
                raise SproutsError(
                    f"a line cannot get a '{name}': it takes two of the spot's "
                    f"{'arms' if kind.armed else 'lives'}, and there is only one",
                    self.ruleset.place_of("move", "adds"),
                )
            spare = kind.size - 2 if kind and kind.armed else 0
            for left in sorted({spare // 2, spare - spare // 2}):
                inserts.append(Insert(kind, left, spare - left))
        return tuple(inserts)

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        """The start, as the plugins' rules arrange it."""
        pieces = self.ruleset.start
        for rule in self.ruleset.rules:
            with rule.blamed():
                pieces = tuple(rule.instance.arrange(pieces, self.players))
                for piece in pieces:
                    _check_mark(piece.mark)
        return pieces

    @cached_property
    def partisan(self) -> bool:
        return any(rule.instance.partisan for rule in self.ruleset.rules)

    @cached_property
    def board_rules(self) -> tuple[Choice[Rule], ...]:
        """The rules that look at more than a line's ends."""
        return tuple(rule for rule in self.ruleset.rules if rule.instance.looks_at != "ends")

    @property
    def needs_boards(self) -> bool:
        """Whether a reduced position leaves out something that the game depends on."""
        return bool(self.board_rules) or self.ruleset.ending.instance.scoring

    @property
    def arms_know_their_spot(self) -> bool:
        return not self.loops or bool(self.ruleset.rules)

    @cached_property
    def convention(self) -> Convention | None:
        """What the ending amounts to, if the game is an impartial one for two without scores."""
        if self.players != 2 or self.partisan or self.ruleset.ending.instance.scoring:
            return None
        winners = [self.winner(stuck) for stuck in range(2)]
        return "normal" if winners == [1, 0] else "misere" if winners == [0, 1] else None

    def ends(self, first: End, second: End, loop: bool, player: int) -> Ends:
        # Sorted ends, and no player unless partisan: a rule cannot use what a position forgets.
        return Ends(min(first, second), max(first, second), loop, player if self.partisan else None)

    def forbids(self, ends: Ends) -> str | None:
        """Why a plugin's rule forbids a line between these ends, or None."""
        for rule in self.ruleset.rules:
            with rule.blamed():
                if reason := rule.instance.forbids_ends(ends):
                    return str(reason)
        return None

    def mark(self, ends: Ends) -> str:
        """The mark for a spot on a line between these ends: the first that a rule gives."""
        for rule in self.ruleset.rules:
            with rule.blamed():
                if mark := rule.instance.mark(ends):
                    return _check_mark(mark)
        return ""

    def winner(self, stuck: int, scores: tuple[int, ...] = ()) -> int | None:
        """Who has won when player `stuck` has no move; None for a draw."""
        ending = self.ruleset.ending
        with ending.blamed():
            over = GameOver(stuck, self.players, scores or (0,) * self.players)
            winner = ending.instance.winner(over)
            if winner is not None and winner not in range(self.players):
                raise SproutsError(f"its winner must be a player's number or None, not {winner!r}")
        return winner


def _check_mark(mark: str) -> str:
    if not isinstance(mark, str) or not re.fullmatch(r"\w*", mark):
        raise SproutsError(f"a mark must be a string of letters and digits, not {mark!r}")
    return mark
