import click

from sprouts_lab.cli.options import PRINTING, Shared, shared_options
from sprouts_lab.names import choose
from sprouts_lab.output.report import Cell, Report, Sheet


@click.command("list")
@click.argument("kind", required=False)
@shared_options(*PRINTING)
def command(kind: str | None, shared: Shared) -> None:
    """List what is installed, or one KIND of it, such as rulesets."""
    from sprouts_lab.api.inspecting import installed
    from sprouts_lab.extensions.home import home
    from sprouts_lab.extensions.registry import KINDS

    kinds = [choose("kind", kind.lower().removesuffix("s"), KINDS)] if kind else KINDS
    found = {each: installed(each) for each in kinds}
    parts: list[Sheet | str] = []
    for each, rows in found.items():
        lines = [
            [row["name"], row["description"] or row["title"], Cell(row["source"], "faint")]
            for row in rows
        ]
        if each == "surface":
            lines.append(["handles-K", "A sphere with K handles.", ""])
            lines.append(["crosscaps-K", "A sphere with K crosscaps.", ""])
        if lines:
            parts.append(Sheet([each, "what it is", "from"], lines))
    parts.append(f"Your own files are found in the folders rulesets and surfaces of {home()}")
    shared.show(Report([row for rows in found.values() for row in rows], parts))
