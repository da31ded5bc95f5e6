import shlex
from collections.abc import Sequence
from pathlib import Path

import click

from sprouts_lab.cli.options import Shared, shared_options
from sprouts_lab.errors import SproutsError


@click.command("new")
@click.argument("name")
@click.option("--extends", metavar="RULESET", multiple=True, help="The ruleset to start from.")
@shared_options("output")
def command(name: str, extends: Sequence[str], shared: Shared) -> None:
    """Write a commented ruleset file, NAME.yaml, to start from."""
    from sprouts_lab.api.template import new_ruleset
    from sprouts_lab.rules.catalog import SUFFIXES
    from sprouts_lab.rules.inheritance import ROOT_RULESET

    path = Path(name if name.lower().endswith(SUFFIXES) else f"{name}.yaml")
    if not any(letter.isalnum() for letter in path.name.removesuffix(".yaml")):
        raise SproutsError("a variant needs a name with a letter or a digit in it")
    target = shared.output or path
    new_ruleset(target, path.stem, extends or [ROOT_RULESET])
    click.echo(f"Wrote {target}. Edit it, and then try:")
    click.echo(f"  sprouts-lab compare normal {shlex.quote(str(target))} -s plane,klein-bottle")
