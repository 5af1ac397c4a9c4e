import zipfile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.data.claims.examples import (
    ABSTRACT,
    CLAIMS,
    DESCRIPTION,
    FIELD,
    LAMP,
    METHOD,
    NUMBERED,
    TITLES,
    specification,
)
from tests.data.readers.reading import all_claims, read, refusal

W = nsdecls("w")


@pytest.fixture
def document():
    """Has list 90, "Claim 1:" over "(a)", and list 91, the same restarted at 21."""
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{format}"/>'
        f'<w:lvlText w:val="{label}"/></w:lvl>'
        for depth, format, label in [(0, "decimal", "Claim %1:"), (1, "lowerLetter", "(%2)")]
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="21"/></w:lvlOverride>'
    numbering = document.part.numbering_part.element
    numbering.insert(
        0, parse_xml(f'<w:abstractNum {W} w:abstractNumId="90">{levels}</w:abstractNum>')
    )
    for id, override in [(90, ""), (91, restart)]:
        scheme = '<w:abstractNumId w:val="90"/>'
        numbering.append(parse_xml(f'<w:num {W} w:numId="{id}">{scheme}{override}</w:num>'))
    return document


def add(document, content, list_id=90, depth=0, mark=""):
    runs = content if content.startswith("<") else run(content)
    number = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
    paragraph = f"<w:p {W}><w:pPr>{number}<w:rPr>{mark}</w:rPr></w:pPr>{runs}</w:p>"
    document.element.body.insert(-1, parse_xml(paragraph))


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def claims_of(document, tmp_path):
    document.save(tmp_path / "claims")
    return all_claims(tmp_path / "claims")


def test_numbers_from_an_inherited_style_after_a_description(document, tmp_path):
    document.styles.add_style("Claim", WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles[
        "List Number"
    ]
    document.sections[0].header.paragraphs[0].text = "Acme Lamps Ltd"
    for line in DESCRIPTION.splitlines():
        document.add_paragraph(line)
    document.add_heading("Claims")
    for claim in CLAIMS:
        document.add_paragraph(claim, "Claim")
    assert claims_of(document, tmp_path) == NUMBERED


def test_levels_and_restarts(document, tmp_path):
    for list_id in (90, 91, 91):
        add(document, "A kit comprising:", list_id)
        add(document, "a rod;", list_id, depth=1)
        add(document, "a nut.", list_id, depth=1)
    kit = "A kit comprising: (a) a rod; (b) a nut."
    assert claims_of(document, tmp_path) == [(1, kit), (21, kit), (22, kit)]


@pytest.mark.parametrize(
    "gone",
    [
        "<w:del><w:r><w:delText>red </w:delText></w:r></w:del>",
        f"<w:moveFrom>{run('red ')}</w:moveFrom>",
        run("red ", "<w:strike/>"),
        run("red ", '<w:dstrike w:val="true"/>'),
        run("red ", "<w:vanish/>"),
        run("red ", '<w:rStyle w:val="Deleted"/>'),
        run("[[re") + run("d]] ", "<w:b/>"),
        "<w:r><w:instrText>REF _Ref1</w:instrText></w:r>",
    ],
)
def test_deletions(document, tmp_path, gone):
    document.styles.add_style("Deleted", WD_STYLE_TYPE.CHARACTER).font.strike = True
    kept = run("lamp.", '<w:strike w:val="0"/>')
    add(document, f"{run('(Currently amended) A ')}{gone}<w:ins>{run('solar ')}</w:ins>{kept}")
    assert claims_of(document, tmp_path) == [(1, "A solar lamp.")]


def test_a_deleted_paragraph_has_no_number_and_a_struck_one_keeps_it(document, tmp_path):
    add(document, "<w:del><w:r><w:delText>A wick.</w:delText></w:r></w:del>", mark="<w:del/>")
    add(document, LAMP)
    add(document, run("A candle.", "<w:strike/>"))
    add(document, METHOD)
    assert claims_of(document, tmp_path) == [(1, LAMP), (3, METHOD)]


def test_claims_in_a_table(document, tmp_path):
    for row, (number, claim) in zip(document.add_table(4, 2).rows, NUMBERED, strict=True):
        row.cells[0].text, row.cells[1].text = f"{number}.", claim
    assert claims_of(document, tmp_path) == NUMBERED


def test_special_characters(document, tmp_path):
    micro = '<w:r><w:sym w:font="Symbol" w:char="F06D"/><w:t>m</w:t><w:noBreakHyphen/></w:r>'
    add(document, run("A 5 ") + micro + run("thick film."))
    assert claims_of(document, tmp_path) == [(1, "A 5 μm-thick film.")]


def test_strict_open_xml_is_named(tmp_path):
    with zipfile.ZipFile(tmp_path / "c.docx", "w") as file:
        file.writestr("[Content_Types].xml", "<Types/>")
        file.writestr("word/document.xml", "<document/>")
        file.writestr("_rels/.rels", '<R Type="http://purl.oclc.org/ooxml/officeDocument"/>')
    assert "Strict Open XML" in refusal(tmp_path / "c.docx")


def test_an_empty_document(document, tmp_path):
    document.save(tmp_path / "c.docx")
    assert refusal(tmp_path / "c.docx") == "the document has no text"


def field(instruction, stored=None):
    def mark(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    halves = instruction[:4], instruction[4:]
    code = "".join(f"<w:r><w:instrText>{half}</w:instrText></w:r>" for half in halves)
    result = "" if stored is None else mark("separate") + run(stored)
    return mark("begin") + code + result + mark("end")


@pytest.mark.parametrize(
    "number",
    [
        field(" AUTONUM "),
        field(r"AUTONUM \* Arabic") + run(". "),
        field(r"AUTONUMLGL \e") + run(") "),
        field(r"LISTNUM NumberDefault \l 1"),
        run("Claim ") + field(r"SEQ Claims \* MERGEFORMAT", "") + run(": "),
        '<w:fldSimple w:instr="seq claim"/>' + run(". "),
        '<w:fldSimple w:instr="AUTONUM"><w:r/></w:fldSimple>',
    ],
)
def test_numbers_from_fields(document, tmp_path, number):
    add(document, run("[") + field(r'SEQ para \# "0000"') + run("] Lamps are dim."), list_id=0)
    document.add_heading("Claims")
    for claim in ["(Canceled)", *(f"(Original) {claim}" for claim in CLAIMS)]:
        add(document, number + run(claim), list_id=0)
    assert claims_of(document, tmp_path) == [(n + 1, claim) for n, claim in NUMBERED]


def test_a_sequence_may_restart_or_be_stored(document, tmp_path):
    for number in (field(r"SEQ c \r 21"), field("SEQ c"), field("SEQ c", "30")):
        add(document, number + run(f". {LAMP}"), list_id=0)
    assert claims_of(document, tmp_path) == [(21, LAMP), (22, LAMP), (30, LAMP)]


def test_the_parts_are_the_same_whatever_the_title(tmp_path):
    for title in TITLES:
        document = docx.Document()
        document.sections[0].header.paragraphs[0].text = title
        for line in specification(title).splitlines():
            document.add_paragraph(line)
        document.save(tmp_path / "c")
        [record] = read(tmp_path / "c")
        assert (record.claims, record.abstract, record.field) == (tuple(CLAIMS), ABSTRACT, FIELD)
