"""A help page whose options come in groups, with the search's last.

cloup could group them, but its import would add a tenth to the time that `predict` takes.
"""

from dataclasses import fields

import click

from titlegen.data.readers import ReadOptions
from titlegen.search.options import SPECS

_WORDING = {"style", "prefix", "require", "ban", "min_length", "max_length", "grounded"}
_GROUPS = {
    "Wording options": _WORDING,
    "Input options": {field.name for field in fields(ReadOptions)} | {"read"},
    "Search options (the defaults suit most claims)": SPECS.keys() - _WORDING - {"k", "read"},
}


class GroupedHelp(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {name: [] for name in ("Options", *_GROUPS)}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (entry := parameter.get_help_record(ctx)):
                groups = (group for group, names in _GROUPS.items() if parameter.name in names)
                sections[next(groups, "Options")].append(entry)
        for heading, entries in sections.items():
            if entries:
                with formatter.section(heading):
                    formatter.write_dl(entries)
