"""ST.36, ST.96 and the EPO's OPS, in small model-written documents."""

from dataclasses import replace

import pytest

from tests.data.readers.offices.documents import grant
from tests.data.readers.reading import read, refusal

FIRST, SECOND = "A kite comprising: a sail; and a spar.", "The kite of claim 1, with a tail."
ABSTRACT, FIELD = "A kite folds & fits a pocket.", "The invention relates to toys that fly."
ABSTRACT_XML = ABSTRACT.replace("&", "&amp;")

ST36 = f"""<?xml version="1.0"?><!DOCTYPE wo-patent-document SYSTEM "absent.dtd">
<wo-patent-document country="WO" doc-number="2020000001" kind="A1"><bibliographic-data>
<invention-title lang="fr">Cerf-volant</invention-title>
<invention-title lang="en">TITLE</invention-title></bibliographic-data>
<abstract lang="fr"><p>Un cerf-volant.</p></abstract>
<abstract lang="en"><heading>TITLE</heading><p>{ABSTRACT_XML}</p></abstract>
<application-body><description><invention-title>TITLE</invention-title><heading>TITLE</heading>
<technical-field><p num="0001">{FIELD}</p></technical-field><p>Kites are old.</p></description>
<claims><claim num="1"><claim-text>A kite comprising:<claim-text>a sail; and</claim-text>
<claim-text>a spar.</claim-text></claim-text></claim>
<claim num="2"><claim-text>{SECOND}</claim-text></claim></claims></application-body>
</wo-patent-document>"""

ST96 = f"""<pat:PatentPublication xmlns:pat="urn:p" xmlns:com="urn:c"><pat:BibliographicData>
<pat:PatentPublicationIdentification><com:IPOfficeCode>WO</com:IPOfficeCode>
<pat:PublicationNumber>2020000001</pat:PublicationNumber>
<com:PatentDocumentKindCode>A1</com:PatentDocumentKindCode></pat:PatentPublicationIdentification>
<pat:InventionTitle com:languageCode="en">TITLE</pat:InventionTitle></pat:BibliographicData>
<pat:Description><com:Heading>TITLE</com:Heading><com:P>Kites have been flown for ages.</com:P>
<com:Heading>Technical Field</com:Heading><com:P>{FIELD}</com:P></pat:Description>
<pat:Claims><pat:Claim><pat:ClaimNumber>UNKNOWN-1</pat:ClaimNumber>
<pat:ClaimText>Docket 17</pat:ClaimText></pat:Claim>
<pat:Claim><pat:ClaimNumber>1</pat:ClaimNumber>
<pat:ClaimText>1. (Currently amended) A <com:Del>red </com:Del>kite comprising:</pat:ClaimText
><pat:ClaimText>a sail;<com:BoundaryData>5</com:BoundaryData>and a <com:Ins>spar</com:Ins>.
</pat:ClaimText><pat:ClaimStatusCategory>Currently amended</pat:ClaimStatusCategory></pat:Claim>
<pat:Claim><pat:ClaimNumber>2</pat:ClaimNumber><pat:ClaimText>{SECOND}</pat:ClaimText></pat:Claim>
<pat:Claim><pat:ClaimNumber>3</pat:ClaimNumber><pat:ClaimText>A reel.</pat:ClaimText>
<pat:ClaimStatusCategory>Canceled</pat:ClaimStatusCategory></pat:Claim></pat:Claims>
<pat:Abstract><com:P>{ABSTRACT_XML}</com:P></pat:Abstract></pat:PatentPublication>"""


def ops(*documents):
    return f"""<?xml version="1.0"?><ops:world-patent-data xmlns:ops="urn:o">
<ftxt:fulltext-documents xmlns:ftxt="urn:f">{"".join(documents)}</ftxt:fulltext-documents>
</ops:world-patent-data>"""


FULL_TEXT = f"""<ftxt:fulltext-document><bibliographic-data><publication-reference><document-id>
<country>WO</country><doc-number>2020000001</doc-number><kind>A1</kind></document-id>
</publication-reference><invention-title>TITLE</invention-title></bibliographic-data>
<abstract><p>{ABSTRACT_XML}</p></abstract>
<description lang="EN"><p>TITLE\nFIELD\n[0001] {FIELD}\n[0002] Kites are old.</p></description>
<claims lang="DE"><claim><claim-text>1. Drachen.</claim-text></claim></claims>
<claims lang="EN" xmlns="urn:f"><claim><claim-text>CLAIMS</claim-text>
<claim-text>1. A kite comprising:</claim-text><claim-text>a sail; and a spar.</claim-text>
<claim-text>2. {SECOND}</claim-text></claim></claims></ftxt:fulltext-document>"""


@pytest.mark.parametrize("content", [ST36, ST96, ops(FULL_TEXT)], ids=["st36", "st96", "ops"])
def test_every_part_is_read_and_the_title_changes_none(tmp_path, content):
    [kite], [zebra] = (
        read(tmp_path / "file", content.replace("TITLE", title)) for title in ("Kite", "Zebra feed")
    )
    assert (kite.id, kite.title, kite.warnings) == ("WO2020000001A1", "Kite", ())
    assert (kite.claim, kite.claims) == (FIRST, (FIRST, SECOND))
    assert (kite.abstract, kite.field) == (ABSTRACT, FIELD)
    assert zebra == replace(kite, title="Zebra feed")


def test_a_grants_title_changes_no_part(tmp_path):
    def with_title(title):
        body = f"<abstract><p>{ABSTRACT_XML}</p></abstract><description><heading>{title}</heading>"
        [record] = read(tmp_path / "f", grant(FIRST, title=title).replace("<description>", body))
        return replace(record, title=None)

    assert with_title("Kite") == with_title("This invention is a zebra.")
    assert with_title("Kite").abstract == ABSTRACT


@pytest.mark.parametrize(
    "content",
    [
        ops(FULL_TEXT, FULL_TEXT),
        ST36 * 2,
        "<export>" + f"<patent><claims>1. {FIRST}</claims></patent>" * 2 + "</export>",
    ],
    ids=["ops", "joined", "of no office"],
)
def test_each_document_of_a_file_is_read(tmp_path, content):
    assert [record.claim for record in read(tmp_path / "file", content)] == [FIRST, FIRST]


def test_the_claims_may_be_the_root(tmp_path):
    content = f'<?xml version="1.0"?><claims><claim>{FIRST}</claim><claim>{SECOND}</claim></claims>'
    assert read(tmp_path / "file", content)[0].claims == (FIRST, SECOND)


def test_an_abstract_from_ops_stands_in_for_claims(tmp_path):
    content = f"""<ops:world-patent-data><exchange-documents>
    <exchange-document country="EP" doc-number="1" kind="A1"><abstract lang="en">
    <p>{ABSTRACT_XML}</p></abstract></exchange-document></exchange-documents></ops:world-patent-data>"""
    [record] = read(tmp_path / "file", content)
    assert (record.id, record.claim, record.is_abstract) == ("EP1A1", ABSTRACT, True)
    assert record.warnings == ("the document holds no claims, so the abstract was read instead",)


def test_a_cited_number_is_no_id_and_a_second_set_is_mentioned(tmp_path):
    claims = f"<claims><claim><claim-text>{FIRST}</claim-text></claim></claims>"
    cited = "<description><p><doc-number>7</doc-number></p></description>"
    [record] = read(tmp_path / "f", f"<application-body>{cited}{claims * 2}</application-body>")
    assert record.id == f"{tmp_path}/f:1"
    assert record.warnings == ("the document holds 2 sets of claims, and the first was read",)


def test_no_entity_is_fetched_or_expanded(tmp_path):
    (other := tmp_path / "other.txt").write_text("private")
    entities = f'[<!ENTITY other SYSTEM "{other.as_uri()}"><!ENTITY own "private">]'
    content = ST36.replace('SYSTEM "absent.dtd"', entities).replace("A kite", "A &other;&own; kite")
    [record] = read(tmp_path / "file", content)
    assert "&other;&own;" in record.claim and "private" not in repr(record)


def test_xml_without_a_patent_is_refused(tmp_path):
    assert "XML" in refusal(tmp_path / "f", '<?xml version="1.0"?><fault><code>404</code></fault>')
