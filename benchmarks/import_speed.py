"""`titlegen data import` beside a bare lxml pass, on one week's grants and on ten times as many.

    python -m benchmarks.import_speed SAMPLES [--megabytes 800]

SAMPLES is a folder with US grant XML, plain or zipped. Its utility patents are repeated, each
copy with claims of its own, until the archive has the size asked for.
"""

import argparse
import re
import sys
import tempfile
import zipfile
from itertools import cycle
from pathlib import Path

from benchmarks.common import TITLEGEN, run, table

DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'
DOCTYPE = b'<!DOCTYPE us-patent-grant SYSTEM "us-patent-grant-v47-2022-02-17.dtd" [ ]>\n'
GRANT = re.compile(rb"<us-patent-grant\s.*?</us-patent-grant>", re.DOTALL)

BARE_PASS = f"""
import sys, zipfile
from lxml import etree
with zipfile.ZipFile(sys.argv[1]).open("week.xml") as member:
    held = b""
    while chunk := member.read(1 << 18):
        *documents, held = (held + chunk).split({DECLARATION!r})
        for document in filter(None, documents):
            etree.fromstring(document)
    etree.fromstring(held)
"""


def utility_grants(folder: Path) -> list[bytes]:
    texts = [path.read_bytes() for path in sorted(folder.glob("*.xml"))]
    for path in sorted(folder.glob("*.zip")):
        with zipfile.ZipFile(path) as archive:
            texts += map(archive.read, archive.namelist())
    grants = [grant for text in texts for grant in GRANT.findall(text)]
    return [grant for grant in grants if b'appl-type="utility"' in grant and b"<claims" in grant]


def write_archive(path: Path, grants: list[bytes], size: float) -> int:
    """Returns the number of documents."""
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("week.xml", "w", force_zip64=True) as member,
    ):
        count = 0
        for grant in cycle(grants):
            if size <= 0:
                break
            count += 1
            own = grant.replace(b"</claim>", b"<claim-text>Copy x%d.</claim-text></claim>" % count)
            size -= member.write(DECLARATION + DOCTYPE + own + b"\n")
    return count


def row(grants: list[bytes], megabytes: float) -> tuple[str, ...]:
    with tempfile.TemporaryDirectory() as folder:
        archive, pairs = Path(folder, "week.zip"), Path(folder, "pairs.jsonl")
        count = write_archive(archive, grants, megabytes * 1e6)
        bare = run(sys.executable, "-c", BARE_PASS, archive)
        ours = run(TITLEGEN, "data", "import", archive, "--out", pairs)
        with pairs.open() as lines:
            if sum(1 for _ in lines) != count:
                sys.exit("the import lost documents")
    times = f"{bare.cpu:.1f} s", f"{ours.cpu:.1f} s", f"{ours.cpu / bare.cpu:.2f}×"
    return f"{megabytes:,.0f} MB", f"{count:,}", *times, f"{ours.megabytes:.0f} MB"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("samples", type=Path)
    parser.add_argument("--megabytes", type=float, default=800, help="of XML in one week")
    options = parser.parse_args()
    if not (grants := utility_grants(options.samples)):
        sys.exit(f"{options.samples} holds no US utility grant")
    header = ["XML", "documents", "lxml", "import", "ratio", "import's peak memory"]
    table(header, (row(grants, weeks * options.megabytes) for weeks in (1, 10)))
