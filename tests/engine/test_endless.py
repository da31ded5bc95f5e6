import random
from functools import cache

import pytest

import sprouts_lab as sl
from sprouts_lab.engine.endless import endlessness


def can_last(position, game, moves):
    @cache
    def lasts(position, moves):
        return not moves or any(lasts(option, moves - 1) for option in position.options(game))

    return lasts(position, moves)


@pytest.mark.parametrize("seed", range(60))
def test_the_verdict_agrees_with_a_search_for_a_long_game(seed):
    rng = random.Random(seed)
    big = rng.choice(["lives: 3", "lives: 4", "lives: 5", "arms: 4", "arms: 5", "arms: 6"])
    piece = rng.choice(
        ["spot: dot", "spot: cross", "spot: one", "spot: one, count: 2", "spot: one, count: 3"]
        + [f"position: '{text}'" for text in ("AB|AB", "1.2", "abab", "22+1")]
    )
    ruleset = sl.parse_ruleset(
        f"spots: {{big: {{{big}}}, one: {{lives: 1}}}}\nstart: {{{piece}}}\n"
        f"move: {{adds: big, loops: {rng.random() < 0.4}}}"
    )
    board = sl.start(ruleset)
    # No game here that ends has more than five moves.
    assert bool(endlessness(board.game, board.position)) == can_last(board.position, board.game, 7)


def test_four_lines_on_every_spot_is_reported_with_the_reason():
    row = sl.solve(sl.load_ruleset("normal", {"spots.dot.lives": 4}), values="all")
    assert (row.status, row.winner, row.lengths) == ("endless", None, None)
    assert "'dot' with 4 lives" in row.reason
