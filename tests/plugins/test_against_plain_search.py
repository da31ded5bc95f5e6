"""The three Python plugins, against a search over every move of whole boards.

The search below merges no two boards and calls no plugin. It plays the variant without its rule,
and works out owners, cycles and points from the spots and lines by itself.
"""

import random
from itertools import count

import pytest

import sprouts_lab as sl

NAMES = ("first", "second", "third")


class Plain:
    """Normal play with no further rule. A state is a board and whatever `after` remembers."""

    def after(self, board, move, following, memory):
        """The memory after a move, or None if the move is illegal."""
        return memory

    def winner(self, board, memory):
        return (board.player - 1) % board.game.players

    def options(self, board, memory):
        for move in board.moves():
            following = board.play(move)
            if (remembered := self.after(board, move, following, memory)) is not None:
                yield following, remembered

    def can_force(self, hero, board, memory):
        wanted, stuck = board.player == hero, True
        for option in self.options(board, memory):
            stuck = False
            if self.can_force(hero, *option) == wanted:
                return wanted
        return self.winner(board, memory) == hero if stuck else not wanted

    def verdict(self, board, memory):
        players = board.game.players
        for turn in range(players):
            if self.can_force((board.player + turn) % players, board, memory):
                return NAMES[turn]
        return "draw" if players == 2 else "none"

    def tree(self, board, memory):
        return frozenset(self.tree(*option) for option in self.options(board, memory))


class Owners(Plain):
    """The memory is each spot's owner."""

    def __init__(self, both_ends=False, gift=False):
        self.needed, self.gift = 1 + both_ends, gift

    def after(self, board, move, following, owners):
        ends = [owners[move.start.spot - 1], owners[move.end.spot - 1]]
        if ends.count(board.player) < self.needed:
            return None
        ends.remove(board.player)
        new = ends[0] if self.gift else board.player
        return owners + (new,) * (len(following.spots) - len(board.spots))


class NoShortCycles(Plain):
    def __init__(self, k):
        self.k = k

    def after(self, board, move, following, memory):
        """Walks out from one end of the newest line, without using it, to look for the other."""
        *others, (here, goal) = [[end.spot for end in line.ends] for line in following.lines]
        reached = {here}
        for _ in range(self.k - 1):
            if goal in reached:
                return None
            reached |= {spot for ends in others if reached & set(ends) for spot in ends}
        return memory


class Splits(Plain):
    """The memory is the scores."""

    def after(self, board, move, following, scores):
        gain = len(following.regions) - len(board.regions)
        return tuple(score + gain * (who == board.player) for who, score in enumerate(scores))

    def winner(self, board, scores):
        leaders = [who for who, score in enumerate(scores) if score == max(scores)]
        return leaders[0] if len(leaders) == 1 else None


def nimber(tree):
    taken = set(map(nimber, tree))
    return next(value for value in count() if value not in taken)


def lengths(tree):
    return {1 + length for option in tree for length in lengths(option)} or {0}


def subtrees(tree):
    return {tree}.union(*map(subtrees, tree))


def late_boards(plain, bare, memory, ruled, seed, lives):
    """Plays a random game in both ways at once, and yields the boards with few enough lives."""
    rng = random.Random(seed)
    while True:
        options = {option[0].history[-1]: option for option in plain.options(bare, memory)}
        assert set(options) == set(ruled.moves())
        if ruled.position.lives <= lives:
            yield bare, memory, ruled
        if not options:
            return
        move = rng.choice(list(options))
        (bare, memory), ruled = options[move], ruled.play(move)


def agree(plain, bare, memory, ruled, lives, games=3):
    """Compares the values of the late boards of a few games, and returns the winners met."""
    met = set()
    for seed in range(games):
        for state in late_boards(plain, bare, memory, ruled, seed, lives):
            row = sl.solve(state[2], values="all")
            assert row.winner == plain.verdict(*state[:2]), state[2]
            met.add(row.winner)
            if state[2].position.lives < lives:
                tree = plain.tree(*state[:2])
                assert set(row.lengths) == lengths(tree)
                assert row.trees in (None, len(subtrees(tree)))
                assert row.nimber in (None, nimber(tree))
    return met


def variant(base, text):
    return sl.parse_ruleset(f"extends: {base}\n{text}")


SURFACES = ["plane", "torus", "projective-plane", "klein-bottle"]


@pytest.mark.parametrize("surface", SURFACES)
def test_owned_spots_start(surface):
    expected = Owners().verdict(sl.start("normal", surface, 2), (0, 1))
    assert sl.solve("owned-spots", surface, 1).winners_by_starter == (expected, expected)


@pytest.mark.parametrize(
    ("base", "surface", "n", "options"),
    [
        ("normal", "plane", 2, {}),
        ("normal", "klein-bottle", 2, {}),
        ("normal", "torus", 2, {"both_ends": True}),
        ("weeds", "plane", 2, {"gift": True}),
        ("tees", "projective-plane", 2, {}),
        ("three-players", "plane", 1, {"gift": True}),
    ],
)
def test_owned_spots_during_games(base, surface, n, options):
    ruled = sl.start(variant(base, f"rules: [owned-spots: {options}]"), surface, n)
    players = ruled.game.players
    owners = tuple(player for player in range(players) for _ in range(n))
    met = agree(Owners(**options), sl.start(base, surface, players * n), owners, ruled, lives=6)
    assert len(met) > 1


@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize("k", [2, 3, 4, 5])
def test_girth_start(surface, k):
    row = sl.solve(sl.load_ruleset("girth", {"rules.girth.k": k}), surface, 2)
    assert row.winner == NoShortCycles(k).verdict(sl.start("normal", surface, 2), ())


@pytest.mark.parametrize(
    ("base", "surface", "n", "k", "lives"),
    [
        ("normal", "plane", 4, 4, 6),
        ("normal", "plane", 4, 6, 7),
        ("normal", "torus", 3, 5, 6),
        ("normal", "klein-bottle", 3, 4, 5),
        ("weeds", "projective-plane", 3, 3, 5),
        ("cloves", "plane", 2, 4, 5),
        ("tees", "projective-plane", 3, 5, 6),
    ],
)
def test_girth_during_games(base, surface, n, k, lives):
    ruled = sl.start(variant(base, f"rules: [girth: {{k: {k}}}]"), surface, n)
    assert len(agree(NoShortCycles(k), sl.start(base, surface, n), (), ruled, lives)) > 1


@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize("n", [1, 2])
def test_territory_start(surface, n):
    expected = Splits().verdict(sl.start("normal", surface, n), (0, 0))
    assert sl.solve("territory", surface, n).winner == expected


@pytest.mark.parametrize(
    ("base", "surface", "n", "komi"),
    [
        ("normal", "plane", 4, 0),
        ("normal", "torus", 3, 0),
        ("normal", "klein-bottle", 3, 0.5),
        ("weeds", "projective-plane", 3, -1),
        ("tees", "plane", 3, 0),
        ("three-players", "plane", 3, 0),
    ],
)
def test_territory_during_games(base, surface, n, komi):
    ruled = sl.start(variant(base, f"ending: {{territory: {{komi: {komi}}}}}"), surface, n)
    scores = (0,) * (ruled.game.players - 1) + (komi,)
    assert len(agree(Splits(), sl.start(base, surface, n), scores, ruled, lives=5)) > 1


@pytest.mark.parametrize("surface", ["plane", "klein-bottle"])
def test_three_players_during_games(surface):
    board = sl.start("three-players", surface, 3)
    assert len(agree(Plain(), board, (), board, lives=5)) > 1
