"""The computer players."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

import sprouts_lab as sl

_PLAYOUTS = 200
_CANDIDATES = 16
_LONGEST_PLAYOUT = 2000  # moves; some rules allow endless games
_SHARE_FOR_GUESSING = 0.15
_LEAST_SECONDS = 0.02


class Random(sl.Player):
    """Plays any legal move."""

    def choose(self, board: sl.Board, turn: sl.Turn) -> sl.Move:
        return _any_move(board, turn)


class MonteCarlo(sl.Player):
    """Plays the move that does best in a few hundred random games."""

    def choose(self, board: sl.Board, turn: sl.Turn) -> sl.Move:
        moves = list(islice(_while_time_lasts(board.distinct_moves(), turn), _CANDIDATES + 1))
        if len(moves) > _CANDIDATES:
            moves = list(dict.fromkeys(_any_move(board, turn) for _ in range(_CANDIDATES)))
        return _most_promising(board, moves, turn)


class Perfect(sl.Player):
    """Plays a best move, found by the solver, or says that it had to guess."""

    def choose(self, board: sl.Board, turn: sl.Turn) -> sl.Move | sl.Guess:
        reserve = _SHARE_FOR_GUESSING * turn.seconds_left
        best = turn.outlook(board, 0.7 * (turn.seconds_left - reserve))
        if best == "loss":
            return _any_move(board, turn)
        # The solver gives up early only on what no time would settle.
        if best == "unknown" and turn.seconds_left > 3 * reserve:
            return sl.Guess(MonteCarlo().choose(board, turn), "the game could not be solved")

        open_moves = list(_while_time_lasts(board.distinct_moves(), turn, 1.5 * reserve))
        turn.rng.shuffle(open_moves)
        draws = []
        # Every move gets a little time, and then those still open get more and more.
        seconds = max((turn.seconds_left - reserve) / (4 * len(open_moves) + 1), _LEAST_SECONDS)
        while open_moves and turn.seconds_left > reserve:
            for move in open_moves.copy():
                if turn.seconds_left <= reserve:
                    break
                outlook = turn.outlook(board.play(move), min(seconds, turn.seconds_left - reserve))
                if outlook == "win" or outlook == best == "draw":
                    return move
                if outlook != "unknown":
                    open_moves.remove(move)
                    draws += [move] if outlook == "draw" else []
            seconds *= 2
        hopeful = (draws or open_moves)[:_CANDIDATES] or [_any_move(board, turn)]
        return sl.Guess(_most_promising(board, hopeful, turn), "the search ran out of time")


def _any_move(board: sl.Board, turn: sl.Turn) -> sl.Move:
    move = board.random_move(turn.rng)
    assert move is not None
    return move


def _while_time_lasts(
    moves: Iterator[sl.Move], turn: sl.Turn, reserve: float = 0
) -> Iterator[sl.Move]:
    """The first move, and more for as long as over `reserve` seconds are left."""
    for move in moves:
        yield move
        if turn.seconds_left <= reserve:
            return


def _most_promising(board: sl.Board, moves: Sequence[sl.Move], turn: sl.Turn) -> sl.Move:
    """Shares random games among the moves by the UCB1 rule, and takes the best average."""
    boards = [board.play(move) for move in moves]
    # Each move starts with one imagined draw.
    games, wins = [1] * len(moves), [0.5] * len(moves)
    for played in range(_PLAYOUTS if len(moves) > 1 else 0):
        bonus = math.log(played + len(moves))
        i = max(range(len(moves)), key=lambda i: wins[i] / games[i] + math.sqrt(bonus / games[i]))
        winner = _playout(boards[i], turn)
        if not turn.seconds_left:
            break
        games[i] += 1
        wins[i] += 0.5 if winner is None else winner == board.player
    return moves[max(range(len(moves)), key=lambda i: wins[i] / (games[i] + 1))]


def _playout(board: sl.Board, turn: sl.Turn) -> int | None:
    for _ in range(_LONGEST_PLAYOUT):
        if not turn.seconds_left or not (move := board.random_move(turn.rng)):
            break
        board = board.play(move)
    return board.winner


@sl.hookimpl
def sprouts_players() -> dict[str, type[sl.Player]]:
    return {"random": Random, "monte-carlo": MonteCarlo, "perfect": Perfect}
