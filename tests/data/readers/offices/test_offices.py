import csv
import io
import tracemalloc
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.data.readers.offices.documents import APS, LAMP, european, grant
from titlegen.data.readers import ReadOptions, offices, read_records
from titlegen.data.readers.decoding import UNDECODED
from titlegen.data.readers.offices import aps, document, split
from titlegen.data.readers.source import Source
from titlegen.errors import InputError


def read(content, choice=None):
    content = content.encode() if isinstance(content, str) else content
    source, options = Source("file", io.BytesIO(content)), ReadOptions(choice)
    assert offices.recognises(source, options)
    return list(offices.read(source, options))


def claim_of(markup):
    [record] = read(grant(f"<claim-text>1. {markup}</claim-text>"))
    return record.error or record.claim


def test_real_files_give_the_expected_pairs(shared):
    with (shared / "formats/expected.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert rows
    for row in rows:
        records = list(read_records(shared / "formats" / row["file"]))
        pairs = [record for record in records if not record.error]
        assert len(pairs) == int(row["pairs"]), row["file"]
        if pairs:
            assert all(pair.field and pair.claims for pair in pairs), row["file"]
            assert all(pair.abstract for pair in pairs) or row["file"].startswith("ep-grant")
            assert pairs[0].title == row["first_title"]
            assert row["first_claim_contains"] in pairs[0].claim
        else:
            assert (
                {document.DESIGN}
                <= {r.error for r in records}
                <= {document.DESIGN, document.NO_CLAIMS}
            )


@pytest.mark.parametrize(
    "name",
    [
        "us-grant-v42__US07272630B2.xml",
        "us-application__ipa20200022300.xml",
        "ep-grant__v1-5-B1.xml",
    ],
)
def test_real_claims_agree_with_a_parse_of_the_whole_document(shared, name):
    path = shared / "formats" / name
    claims = ElementTree.parse(path).find("claims").findall("claim")
    records = list(read_records(path, ReadOptions(claim="all")))
    for claim, record in zip(claims, records, strict=True):
        assert record.claim_number == int(claim.get("num"))
        whole = "".join("".join(claim.itertext()).split())
        assert "".join(record.claim.split()) == whole.removeprefix(f"{record.claim_number}.")


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("A &agr;-&OHgr; &ldquo;lamp&rdquo; &lt;&amp;lt; &#x3b2;", "A α-Ω “lamp” <&lt; β"),
        ("A &thgr;&khgr;&eegr;&b.alpha; &unheard; lamp", "A θχηα &unheard; lamp"),
        ("A <![CDATA[<b> &agr;]]> lamp", "A <b> &agr; lamp"),
        ("A CO<sub>2</sub> <i>lamp</i>s", "A CO2 lamps"),
        ("A lamp:<claim-text>a;</claim-text><claim-text>b</claim-text>c<br/>d", "A lamp: a; b c d"),
        ("A <mml:math><mml:mi>x</mml:mi></mml:math> lamp", "A x lamp"),
        ("A la<!-- </claims> -->mp<?page 3?>", "A lamp"),
        ('A <?delete-start id="1"?>red <b>hot<?delete-end id="1"?>blue</b> lamp', "A blue lamp"),
        ('A <DEL-S ID="1"/>red <DEL-E ID="1"/>lamp', "A lamp"),
        ("A <b>lamp", document.DAMAGED),
    ],
)
def test_markup_becomes_text(markup, text):
    assert claim_of(markup) == text


def test_a_reissue_may_delete_whole_claims():
    [record] = read(
        grant(
            "<claim-text><?delete-start?>1. A lamp.</claim-text>",
            "<claim-text>2. A torch.<?delete-end?></claim-text>",
            "<claim-text><?insert-start?>3. A lantern.<?insert-end?></claim-text>",
        )
    )
    assert (record.claim_number, record.claim) == (3, "A lantern.")


@pytest.mark.parametrize("cancelled", ["1-18. (canceled)", "1.-18. (cancelled)", "1-18 (canceled)"])
def test_the_printed_number_wins(cancelled):
    [record] = read(grant(cancelled, "<b>19</b>. A lamp.", "20. The lamp of claim 19, lit."))
    assert (record.id, record.claim_number, record.claim) == ("US7000001B2", 19, "A lamp.")


@pytest.mark.parametrize("text", ["2-Methyl-furan as a fuel.", "1.5 volt cell.", "3 Phase motor."])
def test_a_european_claim_may_start_with_digits(text):
    [record] = read(european(en=text))
    assert (record.claim_number, record.claim) == (1, text)


def test_only_the_english_version_is_read():
    [record] = read(european(de="Eine Lampe.", en="A lamp.", fr="Une lampe."))
    assert (record.id, record.title, record.claim) == ("EP0123456B1", "Lamp", "A lamp.")
    assert read(european(de="Eine Lampe."))[0].error == document.NO_ENGLISH


def test_an_entity_of_the_document_type_is_never_expanded(tmp_path):
    (other := tmp_path / "other.txt").write_text("private")
    doctype = f'[<!ENTITY other SYSTEM "{other.as_uri()}">]'
    [record] = read(grant("1. A &other; lamp.").replace("[ ]", doctype))
    assert record.claim == "A &other; lamp."


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [
        ("UTF-8", "utf-8-sig"),
        ("UTF-16", "utf-16"),
        ("UTF-8", "utf-16"),
        ("windows-1252", "cp1252"),
        ("UTF-8", "cp1252"),
    ],
)
def test_encodings(declared, encoding):
    text = grant("1. A “café” lamp.").replace("UTF-8", declared).replace("\n", "\r\n")
    assert read(text.encode(encoding))[0].claim == "A “café” lamp."


def test_a_bad_document_spoils_only_itself():
    documents = [
        grant("The ornamental design for a lamp.", number="D0600001").encode(),
        grant().encode(),
        grant(LAMP)[:-40].encode(),
        b"<sequence-cwu><doc-number>1</doc-number></sequence-cwu>" + grant(LAMP).encode(),
    ]
    assert [record.error for record in read(b"".join(documents))] == [
        document.DESIGN,
        document.NO_CLAIMS,
        document.DAMAGED,
        None,
    ]


def test_a_late_document_in_another_encoding_spoils_only_itself(monkeypatch):
    monkeypatch.setattr("titlegen.data.readers.source.HEAD_BYTES", 400)
    content = (grant("1. A rod.") + grant("1. A café.") + grant("1. A nut.")).encode("cp1252")
    assert [record.error for record in read(content)] == [None, UNDECODED, None]


@pytest.mark.parametrize("kept", [100, -30])
def test_a_file_cut_short_is_refused(kept):
    with pytest.raises(InputError, match="the file is cut short"):
        read(grant(LAMP)[:kept])


@pytest.mark.parametrize(
    ("module", "limit", "text"),
    [
        (split, "DOCUMENT_LIMIT", grant("word " * 500) + grant(LAMP)),
        (document, "CLAIMS_LIMIT", grant("word " * 500) + grant(LAMP)),
        (aps, "CLAIMS_LIMIT", "PATN\nWKU  1\nCLMS\n" + "PAR  word\n" * 500 + APS.split("\n", 6)[6]),
    ],
    ids=["document", "claims", "aps"],
)
def test_a_document_past_a_limit_is_passed_over(monkeypatch, module, limit, text):
    monkeypatch.setattr(module, limit, 2000)
    assert [record.error for record in read(text)[:2]] == [document.TOO_LARGE, None]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "    \n"])
def test_aps(newline):
    design, reissue, bare = read(APS.replace("\n", newline))
    assert (design.id, design.error) == ("USD238315", document.DESIGN)
    assert (reissue.id, reissue.title) == ("USRE28671", "Source of α-rays for a detector")
    assert reissue.claim_number == 2
    assert reissue.abstract == "A source of α-rays."
    assert reissue.field == "This invention relates to detectors."
    assert reissue.claim == "A hot source comprising: a foil of 5 μm at 90° C."
    assert (bare.id, bare.error) == ("US3930271", document.NO_CLAIMS)


@pytest.mark.parametrize(
    "text", [grant("1. A café.") * 3 + european(en="A lamp."), APS], ids=["xml", "aps"]
)
def test_where_the_chunks_end_makes_no_difference(monkeypatch, text):
    whole = read(text)
    for size in range(90, 200):
        monkeypatch.setattr(offices, "_CHUNK_CHARACTERS", size)
        assert read(text) == whole


def test_memory_does_not_grow_with_the_file(monkeypatch):
    monkeypatch.setattr("titlegen.data.readers.source.HEAD_BYTES", 1 << 16)

    def peak(count):
        stream = io.BytesIO(
            grant(LAMP).replace("<us-cit", "pad " * 15_000 + "<us-cit").encode() * count
        )
        tracemalloc.start()
        assert sum(1 for _ in offices.read(Source("file", stream), ReadOptions())) == count
        _, highest = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return highest

    read(grant(LAMP))
    assert peak(300) < 1.5 * peak(30)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from([grant(LAMP) * 2, european(en="A lamp."), APS]),
    st.integers(0, 1200),
    st.integers(0, 30),
    st.binary(max_size=4) | st.text('<>/&;#?![]-\n"0', max_size=6).map(str.encode),
)
def test_no_damage_causes_a_crash(text, start, length, noise):
    content = text.encode()[:start] + noise + text.encode()[start + length :]
    try:
        records = list(offices.read(Source("file", io.BytesIO(content)), ReadOptions()))
    except InputError:
        return
    assert all(bool(record.claim) != bool(record.error) for record in records)


@pytest.mark.parametrize(
    "head",
    [b"", b"1. A lamp.", b"<html><p>PATN</p>", b'{"claim": "<us-patent-grant >"}', b"\x89PNG"],
)
def test_other_files_are_not_recognised(head):
    assert not offices.recognises(Source("file", io.BytesIO(head)), ReadOptions())
