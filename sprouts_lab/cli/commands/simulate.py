from collections.abc import Sequence

import click

from sprouts_lab.cli.options import PRINTING, Shared, shared_options
from sprouts_lab.cli.progress import progress
from sprouts_lab.cli.subjects import Subject, board_options


@click.command("simulate")
@board_options
@click.option("--games", "-g", metavar="K", default=1000, show_default=True, help="For each row.")
@click.option(
    "--players",
    "-p",
    metavar="LIST",
    multiple=True,
    help="One for all turns, or one for each: random, monte-carlo, perfect.  [default: random]",
)
@click.option("--think", metavar="SECONDS", default=1.0, show_default=True, help="For each move.")
@shared_options("seed", "timeout", *PRINTING)
def command(
    subject: Subject, games: int, players: Sequence[str], think: float, shared: Shared
) -> None:
    """Play many games, for their lengths, win rates and branching."""
    from sprouts_lab.api.simulating import check_amounts, fresh_seed, series
    from sprouts_lab.playing.simulation_report import simulation_report

    check_amounts(games, shared.timeout)
    seed = fresh_seed(shared.seed)
    rows = [series(board, ",".join(players) or "random", seed, think) for board in subject.boards()]
    try:
        with progress(lambda: f"played {sum(row.games for row in rows)} of {games * len(rows)}"):
            for row in rows:
                row.run(games, shared.timeout)
    except BaseException:
        if begun := [row.result for row in rows if row.games]:
            shared.show(simulation_report(begun))
        raise
    shared.show(simulation_report([row.result for row in rows]))
