import io
import random
import subprocess
import sys

import pytest

from tests.data.claims.examples import CLAIM_SET, CLAIMS, LAMP, METHOD, NUMBERED
from tests.data.readers.reading import all_claims, read, refusal
from titlegen.data import limits
from titlegen.data.readers import read_records
from titlegen.data.record import Record
from titlegen.errors import InputError

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]


def test_a_document_is_named_by_its_path(tmp_path):
    path = tmp_path / "claims.txt"
    assert read(path, CLAIM_SET) == [
        Record(str(path), LAMP, None, 1, (METHOD,), claims=tuple(CLAIMS))
    ]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encodings(tmp_path, encoding):
    assert all_claims(tmp_path / "c", CLAIM_SET.replace("\n", "\r\n").encode(encoding)) == NUMBERED


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "claim",
    [
        "A café lamp.",
        "A 5 µm film.",
        "A “smart” lamp",
        "A 5° × ½ rod",
        "“A” lamp",
        "A café",
        "Rod",
        "A 5 µm film ± 2 µm (°)",
    ],
)
def test_encodings_of_short_claims(tmp_path, encoding, claim):
    assert read(tmp_path / "c", claim.encode(encoding))[0].claim == claim


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LAMP.encode("utf-16"))))
    assert list(read_records("-")) == [Record("-", LAMP)]


def test_closed_standard_input_is_named(monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(InputError, match="standard input: it is closed"):
        list(read_records("-"))


@pytest.mark.parametrize(
    "top",
    ["Title\tSolar lamp", "Claims, draft 3", "CLAIMS", "The title, abstract, claims, and more."],
)
def test_a_document_is_not_taken_for_a_table(tmp_path, top):
    assert all_claims(tmp_path / "c.txt", f"{top}\n{CLAIM_SET}") == NUMBERED


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(20), "an image"),
        (b"\xd0\xcf\x11\xe0" + bytes(20), "old .doc"),
        (b"<!DOCTYPE html><p>A lamp.", "HTML"),
        (b"<note><to>A lamp.</to></note>", "XML"),
        (random.Random(0).randbytes(4000), "isn't text"),
        (LAMP.encode("utf-16-le"), "UTF-16 with a byte-order mark"),
        (b"1-20. (canceled)", "every claim is cancelled"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(tmp_path, content, reason):
    assert reason in refusal(tmp_path / "claim.txt", content)


def test_a_missing_file(tmp_path):
    assert refusal(tmp_path / "none.txt") == "no such file or directory"


def test_an_endless_text_is_refused_unread(monkeypatch):
    stream = io.BytesIO(b"lamp " * limits.DOCUMENT_CHARACTERS)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
    with pytest.raises(ValueError, match="standard input: the text is over 10,000,000 characters"):
        list(read_records("-"))
    assert stream.tell() < 2 * limits.DOCUMENT_CHARACTERS


def test_plain_text_imports_nothing_heavy(tmp_path):
    (tmp_path / "c.txt").write_text(CLAIM_SET, "utf-8")
    program = (
        "import sys, titlegen.data.readers as r; [*r.read_records('c.txt')]; print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    libraries = {"docx", "lxml", "openpyxl", "pandas", "pdfminer", "pyarrow"}
    standard = {"html.entities", "tarfile", "tempfile", "zipfile"}
    assert not (libraries | standard) & {*modules.split()}
    assert not [name for name in modules.split() if ".offices." in name]


PUMP = "A pump comprising a rotor."
PUMPS = f"1. {PUMP}\n2. The pump of claim 1, having a seal."


@pytest.mark.parametrize("heading", ["", "US {}\n", "US {}\nWhat is claimed is:\n"])
def test_numbering_that_starts_again_is_another_patent(tmp_path, heading):
    path = tmp_path / "c.txt"
    lamp, pump = read(path, f"{heading.format(7)}{CLAIM_SET}\n\n{heading.format(8)}{PUMPS}")
    assert (lamp.id, lamp.claims, pump.id, pump.claim) == (
        f"{path}:1",
        (*CLAIMS,),
        f"{path}:2",
        PUMP,
    )
    assert pump.warnings == ("the numbering starts again, so this was read as set 2 of 2",)


@pytest.mark.parametrize(
    "layout",
    [
        "FIELD\nThe invention relates to {0}s.\nCLAIMS\n{1}\nABSTRACT\nA {0} is shown.\n",
        "ABSTRACT\nA {0} is shown.\nFIELD\nThe invention relates to {0}s.\nCLAIMS\n{1}\n",
    ],
)
def test_each_patent_has_its_own_parts(tmp_path, layout):
    records = read(tmp_path / "c", layout.format("lamp", CLAIM_SET) + layout.format("pump", PUMPS))
    assert [(record.claim, record.abstract, record.field) for record in records] == [
        (LAMP, "A lamp is shown.", "The invention relates to lamps."),
        (PUMP, "A pump is shown.", "The invention relates to pumps."),
    ]


def test_a_clean_copy_of_the_claims_is_no_other_patent(tmp_path):
    assert all_claims(tmp_path / "c", f"CLAIMS\n{CLAIM_SET}\nCLAIMS\n{CLAIM_SET}") == NUMBERED
