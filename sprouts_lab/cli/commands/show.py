from collections.abc import Mapping

import click

from sprouts_lab.cli.options import PRINTING, Shared, overrides_option, shared_options


@click.command("show")
@click.argument("name")
@overrides_option
@shared_options(*PRINTING)
def command(name: str, overrides: Mapping[str, str], shared: Shared) -> None:
    """Show a ruleset or a surface, resolved and in plain words."""
    from sprouts_lab.api.describing import describe
    from sprouts_lab.api.inspecting import load_either

    shared.show(describe(load_either(name, overrides)))
