import zipfile

import pytest

from tests.data.claims.examples import ABSTRACT, CLAIMS, FIELD, LAMP, METHOD, NUMBERED
from tests.data.readers.reading import all_claims, read, refusal
from titlegen.data import limits

SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "style", "text")
)
STYLES = """<text:list-style style:name="L">
<text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/>
<text:list-level-style-number text:level="2" style:num-format="a" style:num-suffix=")"/>
</text:list-style>
<style:style style:name="Struck"><style:text-properties style:text-line-through-style="solid"/>
</style:style><style:style style:name="T1" style:parent-style-name="Struck"/>"""


def odt(path, body, prologue="", manifest="<manifest/>"):
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        file.writestr("META-INF/manifest.xml", manifest)
        file.writestr("styles.xml", f"<office:styles {SPACES}>{STYLES}</office:styles>")
        body = f"<office:body><office:text>{body}</office:text></office:body>"
        file.writestr("content.xml", f"{prologue}<office:content {SPACES}>{body}</office:content>")
    return path


def paragraphs(*texts):
    return "".join(f"<text:p>{text}</text:p>" for text in texts)


def numbered(*texts, attributes=""):
    items = "".join(f"<text:list-item>{paragraphs(text)}</text:list-item>" for text in texts)
    return f'<text:list text:style-name="L" {attributes}>{items}</text:list>'


def test_a_specification(tmp_path):
    body = (
        "<text:h>Solar lamp</text:h>"
        + paragraphs("FIELD", FIELD, "CLAIMS")
        + numbered(*CLAIMS)
        + paragraphs("ABSTRACT", ABSTRACT)
    )
    [record] = read(odt(tmp_path / "c", body))
    assert (record.claims, record.abstract, record.field) == (tuple(CLAIMS), ABSTRACT, FIELD)


@pytest.mark.parametrize("link", ['text:continue-numbering="true"', 'text:continue-list="one"'])
def test_a_list_that_goes_on(tmp_path, link):
    body = numbered(*CLAIMS[:2], attributes='xml:id="one"') + numbered(*CLAIMS[2:], attributes=link)
    assert all_claims(odt(tmp_path / "c", body)) == NUMBERED


def test_levels_and_restarts(tmp_path):
    item = paragraphs("A kit comprising:") + numbered("a rod;", "a nut.")
    body = (
        f'<text:list text:style-name="L"><text:list-item>{item}</text:list-item>'
        f'<text:list-item text:start-value="21">{item}</text:list-item></text:list>'
    )
    kit = "A kit comprising: a) a rod; b) a nut."
    assert all_claims(odt(tmp_path / "c", body)) == [(1, kit), (21, kit)]


def test_deletions_and_comments(tmp_path):
    body = f"<text:tracked-changes>{paragraphs(METHOD)}</text:tracked-changes>" + numbered(
        'A<text:s/><text:span text:style-name="T1">red </text:span>solar<text:tab/>lamp'
        f"<office:annotation>{paragraphs('Why?')}</office:annotation>."
    )
    assert all_claims(odt(tmp_path / "c", body)) == [(1, "A solar lamp.")]


def test_no_external_entity_is_read(tmp_path):
    (tmp_path / "other.txt").write_text("Outside ")
    prologue = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    assert all_claims(odt(tmp_path / "c", numbered(f"&e;{LAMP}"), prologue)) == [(1, LAMP)]


def test_refusals(tmp_path, monkeypatch):
    assert "no text" in refusal(odt(tmp_path / "c", ""))
    assert "damaged" in refusal(odt(tmp_path / "c", "<text:p>"))
    assert "password" in refusal(odt(tmp_path / "c", "", manifest="<encryption-data/>"))
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 100)
    assert "is over" in refusal(odt(tmp_path / "c", numbered(LAMP)))
