"""Files, folders and archives as a stream of records."""

from titlegen.data.readers.options import ReadOptions
from titlegen.data.readers.rows import record_from_mapping
from titlegen.data.readers.walk import read_records

__all__ = ["ReadOptions", "read_records", "record_from_mapping"]
