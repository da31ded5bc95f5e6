import click

from sprouts_lab.cli.options import PRINTING, SOLVING, Shared, shared_options
from sprouts_lab.cli.progress import progress, run_sweep
from sprouts_lab.cli.subjects import Subject, subject_options


@click.command("moves")
@subject_options
@shared_options(*SOLVING, *PRINTING)
def command(subject: Subject, shared: Shared) -> None:
    """List the distinct options of a position, each with its value."""
    from sprouts_lab.api.solving import option_problems
    from sprouts_lab.output.rows import options_report
    from sprouts_lab.solver.solver import Solver
    from sprouts_lab.solver.sweep import Sweep

    solver = Solver(shared.settings())
    problem = subject.problem()
    with progress(lambda: f"listing the options of {problem}"):
        options = option_problems(problem, solver.budget())
    run_sweep(
        Sweep(options, solver),
        lambda rows: shared.show(options_report(problem, rows, solver.settings.values)),
    )
