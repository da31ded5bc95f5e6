"""Normal and misère play."""

import sprouts_lab as sl


class Normal(sl.Ending):
    """Whoever makes the last move wins."""

    def winner(self, over: sl.GameOver) -> int:
        return over.last_mover


class Misere(sl.Ending):
    """Whoever is left without a move wins."""

    def winner(self, over: sl.GameOver) -> int:
        return over.stuck


@sl.hookimpl
def sprouts_endings() -> dict[str, type[sl.Ending]]:
    return {"normal": Normal, "misere": Misere}
