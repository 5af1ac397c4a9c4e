"""How large one piece of input may be. Tables and archives stream, so their size is free."""

CLAIM_CHARACTERS = 200_000
DOCUMENT_CHARACTERS = 10_000_000
"""The text of a document, or of a cell."""
NUMBERED_ITEMS = 50_000
"""The claims and numbered steps of one set."""
CLAIM_SETS = 10_000
"""The patents in one text."""
DOCUMENT_BYTES = 200_000_000
"""A Word file once unpacked, or a PDF, images included."""
PAGE_BYTES = 50_000_000
"""A saved web page."""
PDF_PAGES = 3_000
SHEET_CELLS = 20_000_000
"""Rows times columns of an .xls, .xlsb or .ods sheet, which is held in memory."""
ROW_CHARACTERS = 20_000_000
NESTING = 8
"""Layers of archive and compression. A .tar.gz is two."""
