import random
from collections import Counter
from dataclasses import FrozenInstanceError, replace

import pytest

import sprouts_lab as sl
from sprouts_lab import Corner
from sprouts_lab.topology.cuts import Course


def line(board, start, end, course=None):
    moves = board.moves_between(Corner(*start), Corner(*end))
    return next(move for move in moves if course in (None, move.way.course))


def test_playing_leaves_the_board_as_it_was():
    board = sl.start("brussels", surface="torus", n=2)
    move = next(iter(board.moves()))
    after = board.play(move)
    assert (len(board.spots), board.lines, board.history, board.player) == (2, (), (), 0)
    assert (len(after.spots), len(after.lines), after.history, after.player) == (3, 2, (move,), 1)
    assert list(after.replay()) == [board, after]
    with pytest.raises(FrozenInstanceError):
        board.player = 1


def test_the_surface_changes_the_moves():
    courses = {
        surface: {move.way.course for move in sl.start("normal", surface, 1).moves()}
        for surface in ("plane", "torus", "projective-plane", "klein-bottle")
    }
    assert courses == {
        "plane": {"separating"},
        "torus": {"separating", "two-sided"},
        "projective-plane": {"separating", "one-sided"},
        "klein-bottle": {"separating", "two-sided", "one-sided"},
    }


def test_illegal_moves_are_refused_with_their_reasons():
    start = sl.start("normal", n=3)
    loop = replace(line(start, [1], [1]), left=frozenset([Corner(2)]))
    board = start.play(loop)
    outside = next(board.moves_between(Corner(3), Corner(3)))
    join = line(start, [1], [2])
    handle = line(sl.start("normal", "torus", 3), [1], [1], Course.TWO_SIDED)
    cross = sl.start("brussels", n=1)
    arms = line(cross, [1, 0], [1, 1])
    cases = [
        (board, replace(join, start=Corner(2), end=Corner(3)), "different regions"),
        (board, replace(outside, start=Corner(4), end=Corner(4)), "a loop takes two lives"),
        (start, replace(join, end=Corner(9)), "there is no spot 9"),
        (start, replace(join, end=Corner(2, 5)), "spot 2 has no corner 5"),
        (start, handle, "cannot run 'two-sided"),
        (start, replace(join, adds=None), "a line gets dot in these rules, not nothing"),
        (start, replace(join, left=frozenset([Corner(3)])), "does not part the region"),
        (start, replace(loop, left=frozenset([Corner(1)])), "does not name another boundary"),
        (start, replace(loop, turned=frozenset([Corner(3)])), "cannot be turned over"),
        (sl.start(sl.parse_ruleset("move: {loops: no}")), loop, "forbid a line from a spot"),
        (cross, replace(arms, end=arms.start), "an arm takes only one end"),
        (cross, replace(arms, left_arms=2), "shared evenly"),
        (cross.play(arms), replace(arms, end=Corner(2, 3)), "arm 0 of spot 1 is taken"),
    ]
    for before, move, reason in cases:
        assert reason in before.why_not(move)
        with pytest.raises(sl.IllegalMoveError, match=reason):
            before.play(move)


def test_moves_are_listed_lazily_and_sampled_without_listing():
    board, rng = sl.start("normal", "klein-bottle", 100), random.Random(1)
    assert board.why_not(next(iter(board.moves()))) is None
    while move := board.random_move(rng):
        board = board.play(move)
    assert 200 <= len(board.history) <= 299
    assert board.winner == (len(board.history) - 1) % 2


def test_a_random_move_picks_pairs_of_corners_evenly():
    board, rng = sl.start("normal", n=3), random.Random(2)
    pairs = Counter((m.start, m.end) for m in (board.random_move(rng) for _ in range(3000)))
    assert len(pairs) == 6
    assert all(420 < count < 580 for count in pairs.values())


def test_a_board_exports_its_graph():
    board = sl.start("star", n=1)
    graph = board.play(line(board, [2], [2])).graph()
    assert sorted(graph.edges()) == [(1, 1), (2, 3), (2, 3)]
    assert dict(graph.nodes(data="lives")) == {1: 1, 2: 1, 3: 1}
