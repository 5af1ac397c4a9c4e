import pytest

from tests.data.claims.examples import ABSTRACT, CLAIMS, FIELD, NUMBERED, specification
from tests.data.readers.reading import all_claims, read, refusal
from titlegen.data import limits

FONTS = r"{\fonttbl{\f0\froman\fcharset0 Times;}{\f1\fcharset2 Symbol;}}"


def rtf(body):
    escaped = "".join(c if c.isascii() else rf"\'{c.encode('cp1252').hex()}" for c in body)
    return rf"{{\rtf1\ansi\ansicpg1252{FONTS}{{\info{{\title Torch}}}}{escaped}}}"


def test_a_specification(tmp_path):
    body = r"{\header Solar lamp\par}" + specification("Solar lamp").replace("\n", "\\par\n")
    [record] = read(tmp_path / "c", rtf(body))
    assert (record.claims, record.abstract, record.field) == (tuple(CLAIMS), ABSTRACT, FIELD)


@pytest.mark.parametrize(
    "number",
    [
        r"{\listtext\pard\plain N.\tab}",
        r"{\pntext\f0 N.\tab}{\*\pn\pnlvlbody\pndec{\pntxta .}}",
        r"{\field{\*\fldinst { AUTONUM }}{\fldrslt}}\tab ",
        r"{\field{\*\fldinst SEQ claim \\* ARABIC}{\fldrslt }}. ",
        r"{\field{\*\fldinst SEQ claim}{\fldrslt N}}. ",
        r"\intbl N.\cell ",
    ],
)
def test_automatic_numbers(tmp_path, number):
    claims = [(1, "(Canceled)"), *((n + 1, claim) for n, claim in NUMBERED)]
    body = "".join(
        rf"{number.replace('N.', f'{n}.').replace(' N}', f' {n}}}')}{c}\par " for n, c in claims
    )
    assert all_claims(tmp_path / "c", rtf(body)) == claims[1:]


@pytest.mark.parametrize(
    "gone",
    [
        r"{\strike red }",
        r"\strike r\'e9d \strike0 ",
        r"\striked1 red\u8217? \plain ",
        r"{\deleted\revauthdel1 {\b red }}",
        r"{\v red }",
        r"{\pict\pngblip\bin3 }{\}",
        r"{\*\annotation Why?}",
    ],
)
def test_deletions_and_pictures(tmp_path, gone):
    assert all_claims(tmp_path / "c", rtf(rf"1. A {gone}solar lamp.")) == [(1, "A solar lamp.")]


def test_characters(tmp_path):
    body = r"1. A 5 \u956?m \u-10187?\u-8452?-film{\f1\'20}lid."
    assert all_claims(tmp_path / "c", rtf(body)) == [(1, "A 5 μm 𝛼-film lid.")]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_letters_that_an_editor_left_unescaped(tmp_path, encoding):
    content = r"{\rtf1\ansi 1. A café’s lamp.}".encode(encoding)
    assert all_claims(tmp_path / "c", content) == [(1, "A café’s lamp.")]


def test_refusals(tmp_path, monkeypatch):
    assert "no text" in refusal(tmp_path / "c", rtf(""))
    assert "cut short" in refusal(tmp_path / "c", rtf("1. A lamp.")[:-3])
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 100)
    assert "over 100 characters" in refusal(tmp_path / "c", rtf(CLAIMS[0]))
