"""Tables and JSON as databases and spreadsheets export them."""

import json

import pytest

from tests.data.readers.reading import read

KITE, TAIL = "A kite comprising: a sail; and a spar.", "The kite of claim 1, with a tail."
PUMP, SEAT = "A pump comprising a rotor.", "A seat comprising a shell."
SET = f"1. {KITE}\n2. {TAIL}"
ABSTRACT, FIELD = "A kite folds.", "The invention relates to toys that fly."
PARTS = {"claims": SET, "abstract": ABSTRACT, "description": FIELD}


def claims(path, content):
    return [record.error or record.claim for record in read(path, content)]


@pytest.mark.parametrize("separator", ["\t", ","])
@pytest.mark.parametrize("marks", [('"', '"'), ('"', "Acme"), ("Acme", '"')])
def test_ditto_marks_swallow_no_row(tmp_path, separator, marks):
    rows = [("owner", "claim"), ("Acme", SEAT), *((mark, PUMP) for mark in marks), ("Z", SEAT)]
    content = "".join(f"{n}{separator}{separator.join(row)}\n" for n, row in enumerate(rows))
    assert claims(tmp_path / "t.csv", content) == [SEAT, PUMP, PUMP, SEAT]


@pytest.mark.parametrize(
    "cells",
    [
        ['"Smart pump comprising a rotor.', SEAT, 'A pipe with a bore of 5"'],
        ['"Smart" pump comprising a rotor.', SEAT],
        ['"Smart pump comprising a rotor.', 'A 5" pipe.', SEAT],
    ],
)
def test_a_quote_in_a_tsv_may_be_plain_text(tmp_path, cells):
    content = "id\tclaim\n" + "".join(f"{n}\t{cell}\n" for n, cell in enumerate(cells))
    assert claims(tmp_path / "t.tsv", content) == cells


@pytest.mark.parametrize("indent", ["", "\t", "(a)\t"])
def test_a_quoted_cell_of_a_tsv_may_span_lines(tmp_path, indent):
    content = f'id\tclaim\n1\t"A kite comprising:\n{indent}a sail."\n2\t{PUMP}\n'
    kite = " ".join(f"A kite comprising: {indent}a sail.".split())
    assert claims(tmp_path / "t.tsv", content) == [kite, PUMP]


@pytest.mark.parametrize("header", ["Our file\tClaim Text\n", "Our file\tWording\n", ""])
def test_tab_delimited_text_is_a_table(tmp_path, header):
    assert claims(tmp_path / "t.txt", f"{header}P-1001\t{PUMP}\nP-1002\t{SEAT}\n") == [PUMP, SEAT]


@pytest.mark.parametrize("header", ["Claim Text", "first_claim"])
def test_one_column_saved_as_text_is_a_table(tmp_path, header):
    assert claims(tmp_path / "t.txt", f"{header}\n{PUMP}\n{SEAT}\n") == [PUMP, SEAT]
    assert claims(tmp_path / "t.txt", f"Claims\n{PUMP}\n{SEAT}\n") == [PUMP]


def test_two_stray_quotes_swallow_no_ragged_row_between_them(tmp_path):
    content = f'id\tclaim\tnote\n1\t{PUMP}\t"see\n2\t{SEAT}\n\t{PUMP}\tabove"\n'
    assert claims(tmp_path / "t.tsv", content) == [PUMP, SEAT, PUMP]


def test_an_inch_mark_and_a_ditto_mark_in_every_row(tmp_path):
    content = "claim\tbore\towner\n" + f'{PUMP}\t5"\t"\n' * 60
    assert claims(tmp_path / "t.tsv", content) == [PUMP] * 60


def test_a_quoted_claim_set_may_have_tabs_after_its_numbers(tmp_path):
    content = f'id\tclaims\n1\t"CLAIMS\n1.\t{KITE}\n2.\t{TAIL}"\n2\t{PUMP}\n'
    assert claims(tmp_path / "t.tsv", content) == [KITE, PUMP]


@pytest.mark.parametrize("label", ["{}.", "Claim {}", "{}.\t(Original)", "\t{}."])
def test_claims_with_tabs_after_their_numbers_are_a_document(tmp_path, label):
    content = "".join(f"{label.format(n)}\t{text}\n" for n, text in enumerate([PUMP, SEAT], 1))
    assert claims(tmp_path / "t.txt", content) == [PUMP]


@pytest.mark.parametrize("name", ["claims_first", "First Claim - DWPI", "Wording"])
def test_claims_under_an_unknown_name_come_before_the_abstract(tmp_path, name):
    [record] = read(tmp_path / "t.csv", f"id,abstract,{name}\n1,{ABSTRACT},{PUMP}\n")
    assert (record.claim, record.abstract) == (PUMP, ABSTRACT)
    assert repr(name) in record.warnings[0]


def test_a_claims_number_beside_its_text(tmp_path):
    assert claims(tmp_path / "t.csv", f"Claim,Claim Text\n1,{PUMP}\n") == [PUMP]


@pytest.mark.parametrize(
    "header",
    ["Claims (Original),Claims (Translated)", "claims,claims_en", "originalClaim,englishClaim"],
)
def test_the_original_is_read_where_there_is_no_translation(tmp_path, header):
    content = f"{header}\nPumpe mit Rotor.,{PUMP}\n{SEAT},\n"
    assert claims(tmp_path / "t.csv", content) == [PUMP, SEAT]


@pytest.mark.parametrize(
    "cell",
    [
        [f"一种风筝，包括帆（10）和LED。 {KITE}", f"如权利要求1所述的风筝。 {TAIL}"],
        f"1. 一种风筝，包括：A kite comprising: 帆；a sail; and 杆。a spar.\n2. 风筝。{TAIL}",
        f"1. 돛을 포함하는 연. 1. {KITE}\n2. 제1항에 있어서, 연. 2. {TAIL}",
        [f"Drachen mit einem Segel und einer Stange. {KITE}", f"Drachen nach Anspruch 1. {TAIL}"],
    ],
)
def test_the_english_of_an_original_and_its_translation(tmp_path, cell):
    [record] = read(tmp_path / "t.json", json.dumps({"claims": cell}))
    assert record.claims == (KITE, TAIL)
    assert record.warnings == ("the claims are in two languages, and the English was read",)


@pytest.mark.parametrize(
    "claim",
    [
        "EL panel comprising: a layer of the La alloy; and a lid.",
        "A font comprising: the sign 水; and a stroke of the sign.",
        "Drachen mit einem Segel: und einer Stange.",
    ],
)
def test_a_claim_in_one_language_stays_whole(tmp_path, claim):
    assert claims(tmp_path / "t.json", json.dumps({"claim": claim})) == [claim]


CITED = [{"title": "Reel", "abstract": "A reel turns.", "claims": PUMP}]
SHAPES = {
    "one down": {"publication_number": "EP1A1", "full_text": PARTS, "assignee": {"id": "Acme"}},
    "two down": {"data": {"patent": {"publication_number": "EP1A1", "en": PARTS}}},
    "unknown key": [{"id": "EP1A1", "volltext": PARTS}],
    "search engine": {"hits": {"total": 1, "hits": [{"_id": "EP1A1", "_source": PARTS}]}},
    "by number": {"EP1A1": {"document": PARTS}},
    "beside citations": {"id": "EP1A1", "citations": CITED, "document": PARTS},
    "beside metadata": {
        "metadata": {"id": "request 9", "description": "This export was made on a Monday."},
        "publication_number": "EP1A1",
        "document": PARTS | {"claims": {"independent": [KITE], "dependent": [TAIL]}},
    },
    "wrapper with an abstract": {"abstract": "Kites.", "patents": [{"id": "EP1A1", **PARTS}]},
    "translated": PARTS | {"id": "EP1A1", "claims": {"original": "Drachen.", "translation": SET}},
    "in halves": {
        "biblio": {"id": "EP1A1", "abstract": ABSTRACT},
        "text": {"claims": {"1": KITE, "2": TAIL}, "description": {"de": "Drachen.", "en": FIELD}},
    },
    "lens": {
        "total": 1,
        "data": [
            {
                **{"lens_id": "0-1", "jurisdiction": "EP", "doc_number": "1", "kind": "A1"},
                "abstract": [{"text": "Drachen.", "lang": "de"}, {"text": ABSTRACT, "lang": "en"}],
                "description": {"text": FIELD, "lang": "en"},
                "claims": [
                    {
                        "claims": [
                            {"claim_text": ["A kite comprising:", "a sail; and", "a spar."]},
                            {"claim_text": [TAIL]},
                        ],
                        "lang": "en",
                    }
                ],
            }
        ],
    },
    "public search": {
        "guid": "EP1A1",
        "documentId": '<span class="highlight">EP 1 A1</span>',
        "abstractHtml": 'A <span term="kite" class="highlight18">kite</span> folds.',
        "briefHtml": f"(1) FIELD<br />(2) {FIELD}<br />(3) Kites are old.",
        "descriptionHtml": "(1) FIG. 1 is a view of the kite.",
        "claimsHtml": SET.replace("\n", "<br />").replace("; ", ";<br />"),
    },
    "patentsview": [{"pgpub_id": "EP1A1", **PARTS}],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_patent_is_found_in_json(tmp_path, shape):
    [record] = read(tmp_path / "t.json", json.dumps(SHAPES[shape]))
    assert (record.id, record.claims) == ("EP1A1", (KITE, TAIL))
    assert (record.abstract, record.field) == (ABSTRACT, FIELD)


def test_patents_by_their_numbers_are_all_read(tmp_path):
    content = json.dumps({"count": 2, "US1": {"claim": PUMP}, "US2": {"doc": {"claim": SEAT}}})
    assert [(r.id, r.claim) for r in read(tmp_path / "t", content)] == [
        ("US1", PUMP),
        ("US2", SEAT),
    ]


def test_the_json_of_ops(tmp_path):
    texts = [{"$": f"1. {KITE}"}, {"$": f"2. {TAIL}"}]
    sets = [
        {"@lang": "DE", "claim": {"claim-text": {"$": "1. Drachen."}}},
        {"@lang": "EN", "claim": {"claim-text": texts}},
    ]
    documents = {"ftxt:fulltext-documents": {"ftxt:fulltext-document": {"claims": sets}}}
    [record] = read(tmp_path / "t", json.dumps({"ops:world-patent-data": documents}))
    assert record.claims == (KITE, TAIL)
