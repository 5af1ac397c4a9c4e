"""Results as tables: a user's own with its titles added, or one with a row for each title."""

from titlegen.runtime.tables.kept import KeptTable
from titlegen.runtime.tables.titling import title_file

__all__ = ["KeptTable", "title_file"]
