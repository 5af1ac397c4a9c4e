"""titlegen train"""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from titlegen.cli.read_options import read_options
from titlegen.cli.report import say
from titlegen.errors import needs_full_install


class ManyDataFiles(click.Command):
    """Lets `--data` take all the files after it, as a shell's `*.csv` gives them."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        for argument in args:
            before_last, last = ["", "", *spread][-2:]
            follows_a_file = before_last == "--data" or last.startswith("--data=")
            is_file = follows_a_file and not argument.startswith("-")
            spread += ["--data", argument] if is_file else [argument]
        return super().parse_args(ctx, spread)


class ToStandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


@click.command(cls=ManyDataFiles)
@click.option("--config", metavar="FILE|NAME", help="A TOML file, or copy, t5, ludwig or chollet.")
@click.option(
    "--data", metavar="FILE...", multiple=True, required=True, help="Claims with their titles."
)
@click.option("--valid", metavar="FILE", help="Pairs to validate on.  [default: 20% of --data]")
@click.option(
    "--out", metavar="DIR", type=click.Path(path_type=Path), required=True, help="The new bundle."
)
@click.option(
    "--from",
    "start",
    metavar="NAME|DIR",
    help="Go on from a bundle: its folder, or copy, t5, ludwig or chollet.",
)
@click.option(
    "--objective",
    metavar="likelihood|bso|soft-beam|actor-critic",
    help="What to minimise. All but the first need --from, and train with the search in the "
    "loop.  [default: likelihood]",
)
@click.option("--epochs", type=int, help="Instead of the config's. With --from, 0 only adds parts.")
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), help="Instead of the config's.")
@click.option(
    "--glove",
    metavar="FILE",
    help="Start the embeddings from these vectors: text, gzipped or zipped. Not for t5.",
)
@click.option(
    "--parts",
    metavar="NAME,...|all|none",
    help="Learned parts for the searches: lengths, lm, reverse, shortlist, future_cost. "
    "Not for t5.",
)
@click.option("--resume", is_flag=True, help="Go on from the checkpoint beside --out.")
@click.option("--overwrite", is_flag=True, help="Replace the bundle and checkpoint of --out.")
@read_options
def train(config: str | None, out: Path, **arguments: Any) -> None:
    """Train a model on claims and their titles, and write its bundle.

    \b
    Examples:
      titlegen train --config ludwig --data pairs.csv --out models/mine
      titlegen train --from copy --data ours.xlsx --out models/ours
    """
    os.environ["KERAS_BACKEND"] = "tensorflow"  # Whatever the user's other projects run on.
    limit = ". TensorFlow has no wheel for Intel Macs or Windows on ARM"
    with needs_full_install("training", limit), _quiet_tensorflow():
        from titlegen import training
        from titlegen.training.cluster import place_in_cluster

    log = logging.getLogger("titlegen")
    log.handlers, log.propagate = [ToStandardError()], False
    log.setLevel(logging.INFO)
    try:
        training.train(config, out=out, **arguments)
    except KeyboardInterrupt:
        say("Interrupted. The same command with --resume goes on.")
        raise SystemExit(130) from None
    # A bare "ludwig" would mean the released model.
    folder = f"./{out}" if len(out.parts) == 1 else out
    is_chief = place_in_cluster()[0] == 0
    say(f"Wrote {out}. Use it with --model {folder}" if is_chief else "The chief wrote the bundle.")


@contextmanager
def _quiet_tensorflow() -> Iterator[None]:
    """As it loads, TensorFlow's C++ writes notices to standard error that no log level stops."""
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    standard_error = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(standard_error, 2)
        os.close(standard_error)
