"""titlegen serve"""

import signal
import threading
from contextlib import suppress

import click

from titlegen.cli import shared_options as shared
from titlegen.cli.report import say


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), help="0 picks a free one.  [default: 8642, if free]"
)
@click.option(
    "--host",
    metavar="NAME",
    default="127.0.0.1",
    help="Let other machines in, if they have the token in the printed address.  "
    "[default: this machine only]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@shared.model_option
def serve(port: int | None, host: str, no_browser: bool, model: str) -> None:
    """Open a page for drafting titles and titling tables, with a JSON API.

    \b
    Examples:
      titlegen serve
      titlegen serve --port 0 --no-browser
    """
    import webbrowser

    from titlegen.server.app import create_app
    from titlegen.server.listening import Listener
    from titlegen.server.replies import silence_libraries

    listener = Listener.open(host, port)
    with listener.socket:
        server = listener.server(create_app(model, listener.access))
        silence_libraries()
        click.echo(listener.address)
        say("Keep this window open while you use the page. Ctrl+C stops titlegen.")
        if not no_browser:  # Some browsers return only when they are closed.
            threading.Thread(target=webbrowser.open, args=[listener.address], daemon=True).start()
        # However it is stopped, even by closing its terminal, it removes its uploads first.
        for name in {"SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
            signal.signal(signal.Signals[name], lambda *_: signal.raise_signal(signal.SIGINT))
        with suppress(KeyboardInterrupt):
            server.run([listener.socket])
