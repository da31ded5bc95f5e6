"""What rules mean, whatever they are called. These texts are part of the cache's format."""

from __future__ import annotations

from sprouts_lab.rules.game import Game


def moves_of(game: Game) -> str:
    """All that decides the moves of a position, when no plugin's rule has a say."""
    adds = {
        f"{kind.size} {'arms' if kind.armed else 'lives'}" if kind else "nothing"
        for kind, _, _ in game.inserts
    }
    return f"lines get {' or '.join(sorted(adds))}; {'loops' if game.loops else 'no loops'}"


def rules_of(game: Game) -> str | None:
    """All that decides the values of a position, or None if only a plugin's code can tell.

    Code can import other code or read files, so nothing short of running it shows that it is
    unchanged. An ending without scores has so few cases that each is run.
    """
    if game.ruleset.rules or game.ruleset.ending.instance.scoring:
        return None
    winners = [game.winner(stuck) for stuck in range(game.players)]
    names = ", ".join("draw" if winner is None else str(int(winner) + 1) for winner in winners)
    ending = game.convention or f"{game.players} players, winners by who is stuck: {names}"
    return f"{moves_of(game)}; {ending}"
