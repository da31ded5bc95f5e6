import click

from sprouts_lab.cli.options import PRINTING, Shared, shared_options
from sprouts_lab.names import choose, counted
from sprouts_lab.output.report import Report, Sheet

_ACTIONS = ("show", "clear")


@click.command("cache")
@click.argument("action", metavar=f"[{'|'.join(_ACTIONS)}]", default="show")
@shared_options(*PRINTING)
def command(action: str, shared: Shared) -> None:
    """Show what the cache of results holds, or clear it."""
    from sprouts_lab.solver.cache import upkeep
    from sprouts_lab.solver.cache.database import FORMAT, cache_path

    path, size = str(cache_path()), upkeep.size_on_disk()
    if choose("action", action, _ACTIONS) == "clear":
        upkeep.clear()
        said = f"Cleared {path}, which frees {_size(size)}."
        shared.show(Report({"path": path, "freed_bytes": size}, [said]))
        return
    holdings = upkeep.holdings()
    results = sum(each.results for each in holdings)
    data = {"path": path, "format": FORMAT, "bytes": size, "results": results}
    rows = [
        [
            rules,
            str(count or ""),
            f"{seconds:.2f} s" if count else "",
            _size(facts) if facts else "",
        ]
        for rules, count, seconds, facts in holdings
    ]
    said = f"{path} holds {counted(results, 'result')} in {_size(size)}."
    sheets = [Sheet(["rules", "results", "time taken", "facts"], rows)] if rows else []
    shared.show(Report(data | {"rules": [each._asdict() for each in holdings]}, [said, *sheets]))


def _size(size: int) -> str:
    return f"{size / 2**20:.1f} MB" if size >= 2**20 else f"{size / 2**10:.0f} KB"
