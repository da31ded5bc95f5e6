import random

import pytest

import sprouts_lab as sl


def realised(ruleset, position):
    return sl.start(sl.parse_ruleset(f"extends: {ruleset}\nstart: [{{position: '{position}'}}]"))


@pytest.mark.parametrize("surface", ["plane", "torus", "klein-bottle"])
@pytest.mark.parametrize(("ruleset", "n"), [("normal", 6), ("brussels", 2), ("x-variation", 3)])
def test_a_position_gets_a_board_that_reduces_to_it_and_is_flat_if_it_was(ruleset, n, surface):
    for seed in range(3):
        rng, board = random.Random(seed), sl.start(ruleset, surface, n)
        while move := board.random_move(rng):
            board = board.play(move)
            copy = realised(ruleset, board.position)
            assert copy.position == board.position
            assert surface != "plane" or copy.surface_type.euler_genus == 0


def test_no_dead_spot_has_more_lines_than_a_dot():
    board = realised("normal", "122a2a.22.2AB|2A|2C|BC+1122")
    assert max(len(spot.lines) for spot in board.spots) == 3
