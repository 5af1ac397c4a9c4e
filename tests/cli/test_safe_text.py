import sys
import unicodedata

import pytest

from titlegen.cli.output import for_spreadsheet
from titlegen.cli.safe_text import for_terminal

REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@pytest.mark.parametrize("clean", [for_terminal, for_spreadsheet])
def test_no_character_of_unicode_gets_through_active(clean):
    left = clean("".join(map(chr, range(sys.maxunicode + 1))))
    assert set(map(unicodedata.category, left)).isdisjoint({"Cc", "Cs", "Zl", "Zp"})
    assert set(map(unicodedata.bidirectional, left)).isdisjoint(REORDERING)
    assert set(left).isdisjoint("\u061c\u200e\u200f")


def test_an_escape_shows_and_a_line_break_becomes_a_space():
    assert for_terminal("red\x1b[31m\r\nlamp") == "red�[31m lamp"


@pytest.mark.parametrize("text", ["N,N'-diphenyl CO₂ α-olefin", "电池", "a = b + c", ""])
def test_ordinary_text_is_untouched(text):
    assert for_terminal(text) == for_spreadsheet(text) == text


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1"])
def test_a_formula_stays_text(text):
    assert for_spreadsheet(text) == f"'{text}"


def test_a_formula_behind_a_tab_stays_text():
    assert for_spreadsheet("\t=1") == "' =1"
