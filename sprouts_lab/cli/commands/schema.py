import json

import click

from sprouts_lab.cli.options import Shared, shared_options


@click.command("schema")
@click.argument("kind", metavar="[ruleset|surface]", default="ruleset")
@shared_options("output")
def command(kind: str, shared: Shared) -> None:
    """Print the JSON Schema of ruleset or surface files.

    With it, an editor completes keys and marks misspelt ones. Save it with -o schema.json, and
    begin a file with this line:

    \b
    # yaml-language-server: $schema=schema.json
    """
    from sprouts_lab.api.schemas import json_schema

    shared.write(json.dumps(json_schema(kind), indent=2) + "\n")
