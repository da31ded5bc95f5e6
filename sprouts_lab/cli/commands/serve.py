import click

from sprouts_lab.cli.options import Shared, shared_options


@click.command("serve")
@click.option(
    "--port",
    metavar="P",
    type=click.IntRange(0, 65535),
    help="The port; 0 takes any free one.  [default: 8967 if it is free]",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@shared_options("seed")
def command(port: int | None, no_browser: bool, shared: Shared) -> None:
    """Play, define and compare variants in your browser.

    The page is served to this computer only, until you press Ctrl-C.
    """
    import threading
    import webbrowser

    from sprouts_lab.web.server import address_of, listen, serve

    with listen(port) as listener:
        address = address_of(listener)
        click.echo(f"Sprouts Lab is at {address} (Ctrl-C stops it)")
        if not no_browser:
            # Some browsers' launchers do not return until the browser is closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        serve(listener, shared.seed)
