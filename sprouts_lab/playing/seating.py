"""Who takes which turn."""

from __future__ import annotations

from collections.abc import Sequence

from sprouts_lab.errors import SproutsError
from sprouts_lab.names import counted
from sprouts_lab.rules.game import Game


def seat_names(players: str | Sequence[str], game: Game) -> list[str]:
    """A name for each turn, from a comma list or a sequence. A lone name takes every turn."""
    given = players.split(",") if isinstance(players, str) else map(str, players)
    names = [name.strip() for name in given if name.strip()]
    if len(names) not in (1, game.players):
        raise SproutsError(
            f"{game.ruleset} is a game for {game.players}, but found "
            f"{counted(len(names), 'player')}; name one for each turn, or one for all"
        )
    return names * (game.players // len(names))
