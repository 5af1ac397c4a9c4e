"""titlegen data import"""

from itertools import chain
from pathlib import Path

import click

from titlegen.cli.grouped_help import GroupedHelp
from titlegen.cli.read_options import read_options
from titlegen.cli.safe_text import for_terminal
from titlegen.data.readers import ReadOptions, read_records


@click.command("import", cls=GroupedHelp)
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--out",
    metavar="PAIRS.jsonl",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The file to write, compressed if its name ends in .gz or .xz.",
)
@read_options
def import_(files: tuple[str, ...], out: Path, reading: ReadOptions) -> None:
    """Turn patent files and tables into pairs of an application's parts and its title.

    Design patents, duplicates, and records without text or a title are skipped and counted.

    \b
    Example:
      titlegen data import ipg240102.zip ipg240109.zip --out pairs.jsonl
    """
    from tqdm import tqdm

    from titlegen.data.importing import import_pairs

    if str(out) == "-":
        raise click.BadParameter("name a file, not standard output", param_hint="--out")
    if out.exists() and any(Path(file).exists() and out.samefile(file) for file in files):
        raise click.BadParameter("it would overwrite an input", param_hint="--out")
    records = chain.from_iterable(read_records(file, reading) for file in files)
    with tqdm(records, unit=" records", leave=False, disable=None) as counted:
        tally = import_pairs(counted, out)
    pairs = "pair" if tally.written == 1 else "pairs"
    for line in [f"wrote {tally.written:,} {pairs} to {out}", *tally.reasons()]:
        click.echo(for_terminal(line), err=True)
