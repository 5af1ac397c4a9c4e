import io
import json
import os
import pickle

import openpyxl
import pandas as pd
import pytest

from tests.data.claims.examples import CLAIM_SET, CLAIMS, LAMP, METHOD
from tests.data.readers.reading import read, refusal
from titlegen.data import limits
from titlegen.data.readers import decoding, source
from titlegen.data.record import Record

QUOTED = 'A 5" pipe, comprising a "smart" valve; and a seal.'
PAIRS = [("US1", LAMP, "Lamp"), ("US2", METHOD, "Lighting; paths"), ("US3", QUOTED, "Pipe")]
TABLE = pd.DataFrame(PAIRS, columns=["id", "claim", "title"])
ROWS = TABLE.to_dict("records")
CSV = TABLE.to_csv(index=False)
JSONL = TABLE.to_json(orient="records", lines=True, force_ascii=False)


def pairs(records):
    return [(r.id, r.error or r.claim, r.title) for r in records]


def saved(write):
    write(buffer := io.BytesIO())
    return buffer.getvalue()


FORMS = {
    "csv": CSV,
    "csv with index": TABLE.to_csv(),
    "tsv": TABLE.to_csv(sep="\t", index=False),
    "semicolons": "sep=;\r\n" + TABLE.to_csv(sep=";", index=False, lineterminator="\r\n"),
    "fenced": f"```csv\n{CSV}```\n",
    "markdown": "| id | claim | title |\n|---|:---|---|\n"
    + "".join(f"|{'|'.join(pair)}|\n" for pair in PAIRS),
    "lens": "".join(
        json.dumps(
            {"lens_id": id, "biblio": {"invention_title": [{"text": title}]}, "claims": claim}
        )
        + "\n"
        for id, claim, title in PAIRS
    ),
    "old mac": CSV.replace("\n", "\r"),
    "excel unicode": TABLE.to_csv(sep="\t", index=False).encode("utf-16"),
    "windows": CSV.encode("cp1252"),
    "title above": "Claims\nSearch of 3 May, solar\n\n" + CSV + ",,\n\n",
    "joined": CSV[: CSV.index("US2")] + "\ufeffid,claim,title\n" + CSV[CSV.index("US2") :],
    "jsonl": JSONL,
    "jsonl utf-16": JSONL.encode("utf-16"),
    "json objects": "".join(json.dumps(row, indent=1) for row in ROWS),
    "json wrapped": json.dumps({"count": 3, "result": {"tags": [], "patents": ROWS}}),
    "json under claims": json.dumps({"claims": ROWS}),
    "json lists": json.dumps(TABLE.to_dict("list")),
    "json by id": TABLE.set_index("id").to_json(orient="index"),
    **{
        f"json {o}": TABLE.to_json(orient=o, indent=1)
        for o in ("records", "columns", "split", "table")
    },
    "xlsx": saved(lambda file: TABLE.to_excel(file, startrow=2, startcol=1)),
    "parquet": saved(TABLE.to_parquet),
    "pickle": pickle.dumps(ROWS),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_recognised_by_content(tmp_path, form):
    assert pairs(read(tmp_path / "export", FORMS[form])) == PAIRS


@pytest.mark.parametrize(
    "header",
    [
        ["Publication Number", "First Claim", "Title (English)"],
        ["PATENT_ID", "claim_text ", "invention_title"],
        ["Patent #", "Claim(s)", "Title"],
        ["patentNumber", "Claims", "Patent Title"],
    ],
)
def test_usual_column_names(tmp_path, header):
    assert pairs(read(tmp_path / "t.csv", TABLE.to_csv(header=header, index=False))) == PAIRS


def test_the_english_column_is_preferred(tmp_path):
    header = "id,Title (Original),Title (English),Claims,Claims (English)"
    content = f"{header}\nEP1,Stab,Rod,1. Ein Stab.,1. A rod.\n"
    assert pairs(read(tmp_path / "t.csv", content)) == [("EP1", "A rod.", "Rod")]


@pytest.mark.parametrize("header", ["Claim #,Claim Text", "Claims,First Claim"])
@pytest.mark.parametrize("choice", [None, "all"])
def test_a_column_of_numbers_gives_way_to_the_claims(tmp_path, header, choice):
    assert read(tmp_path / "t.csv", f"{header}\n20,A rod.\n", claim=choice)[0].claim == "A rod."


def test_a_column_of_numbers_is_named(tmp_path):
    [record] = read(tmp_path / "t.csv", "Claims,Text\n20,A rod.\n")
    assert record.error == "the column 'Claims' holds a number; choose another with --claim-column"


def test_columns_by_option(tmp_path):
    content = TABLE.to_csv(header=["Ref", "Anspruch", "Titel"], index=False)
    options = {"claim_column": "anspruch", "title_column": "Titel", "id_column": "Ref"}
    assert pairs(read(tmp_path / "t", content, **options)) == PAIRS


@pytest.mark.parametrize(
    ("content", "options", "reason"),
    [
        (
            "a,text\n1,x",
            {},
            "no column is named for claims; choose with --claim-column from 'a', 'text'",
        ),
        (
            "a;text\n1;A rod, bent\n2;A nut",
            {},
            "no column is named for claims; choose with --claim-column from 'a', 'text'",
        ),
        ("claim,First Claim\nx,y", {}, "both 'claim' and 'First Claim' could be meant"),
        ("claim,claim\nx,y", {}, "both 'claim' and 'claim' could be meant"),
        (CSV, {"title_column": "name"}, "there is no column 'name'; choose with --title-column"),
        ("id,claim\n", {}, "the table has no rows"),
    ],
)
def test_unclear_tables_are_refused(tmp_path, content, options, reason):
    assert refusal(tmp_path / "t.csv", content, **options).startswith(reason)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_a_table_may_be_ascii_for_megabytes(tmp_path, encoding):
    content = f"claim,notes\nA rod.,{'notes ' * 1_200_000}\nA 5 µm film.,\n"
    assert read(tmp_path / "t.csv", content.encode(encoding))[1].claim == "A 5 µm film."


def test_a_row_beyond_the_head_in_another_encoding_gets_an_error(tmp_path):
    content = f"claim,notes\nA rod.,{'x' * decoding.HEAD_BYTES}\nA 5 µm film.,\nA nut.,\n"
    records = read(tmp_path / "t.csv", content.encode("cp1252"))
    assert [record.claim for record in records] == ["A rod.", "", "A nut."]
    assert "save the whole file as UTF-8" in records[1].error


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_the_head_may_end_inside_a_character(tmp_path, monkeypatch, encoding):
    claim = "A rod of ≤ 5 µm × 𝑥𝑦 at 20 °C."
    mark = "\ufeff" * (encoding != "utf-8")
    content = f"{mark}id,claim\n1,{claim}\n".encode(encoding)
    for size in range(len("id,claim\n".encode(encoding)) // 4 * 4 + 8, len(content), 4):
        monkeypatch.setattr(source, "HEAD_BYTES", size)
        assert read(tmp_path / "t.csv", content)[0].claim == claim


def test_a_late_break_in_utf_16_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "HEAD_BYTES", 100)
    content = ("claim\n" + "A rod.\n" * 20).encode("utf-16")[:-1]
    assert "damaged" in refusal(tmp_path / "t.csv", content)


def test_bytes_in_a_pickle_are_decoded_as_a_file_is(tmp_path):
    cells = ["A 5 µm film.".encode("cp1252"), b"A \x81 rod.", "A 5 µm film.".encode()]
    records = read(tmp_path / "pairs.data", pickle.dumps([(cell, "Film") for cell in cells]))
    assert [record.claim for record in records] == ["A 5 µm film.", "", "A 5 µm film."]
    assert "aren't text" in records[1].error


def test_an_old_workbook_named_as_csv(tmp_path):
    assert ".xls" in refusal(tmp_path / "t.csv", b"\xd0\xcf\x11\xe0" + bytes(200))


def test_one_column_needs_no_quotes(tmp_path):
    [record] = read(tmp_path / "t.csv", f"Claim\n{METHOD}\n")
    assert record == Record(f"{tmp_path}/t.csv:1", METHOD)


@pytest.mark.parametrize(
    "cell",
    [
        CLAIM_SET,
        CLAIMS,
        str(CLAIMS),
        CLAIM_SET.splitlines(),
        [{"num": n, "text": claim} for n, claim in enumerate(CLAIMS, 1)],
        [{"language": "de", "text": "1. Leuchte."}, {"language": "en", "text": CLAIM_SET}],
    ],
)
def test_a_cell_may_hold_a_claim_set(tmp_path, cell):
    path = tmp_path / "patent.json"
    content = json.dumps({"title": "Lamp", "claims": cell, "abstract": "A lamp is shown."})
    assert read(path, content) == [
        Record(
            str(path), LAMP, "Lamp", 1, (METHOD,), claims=tuple(CLAIMS), abstract="A lamp is shown."
        )
    ]
    assert [record.claim for record in read(path, claim="all")] == CLAIMS


def test_a_claim_beside_its_set(tmp_path):
    row = {"id": 7.0, "claim": METHOD, "claims": CLAIM_SET, "source": "s", "slice": None}
    path = tmp_path / "t.jsonl"
    assert read(path, json.dumps(row)) == [
        Record("7", METHOD, None, None, (LAMP,), labels={"source": "s"}, claims=tuple(CLAIMS))
    ]
    assert read(path, claim=2)[0].claim == CLAIMS[1]


@pytest.mark.parametrize(
    ("content", "bad", "reason"),
    [
        (CSV, 'US9,"A lamp,Lamp', "never closed"),
        (CSV, "US9,A lamp, with a lid,Lamp", "more cells"),
        (CSV, "US9,#N/A,Lamp", "no claim"),
        (JSONL, '{"claim": "A la', "line 2 isn't valid JSON"),
        (JSONL, '{"claim": NaN}', "no claim"),
        (JSONL, '{"title": "Lamp"}', "no claim"),
        (JSONL, '{"claim": "A \\ud800 lamp."}', "encoding"),
        (JSONL, "[" * 100_000, "valid JSON"),
        (JSONL, "7", "neither an object"),
        (JSONL, "x" * 200_001, "over"),
        (CSV, "x" * 200_001, "over"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_keeps_its_place(tmp_path, monkeypatch, content, bad, reason):
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 200_000)
    lines = content.splitlines()
    lines.insert(-2, bad)
    records = read(tmp_path / ("t.csv" if content is CSV else "t.jsonl"), "\n".join(lines))
    assert reason in records.pop(1).error
    assert pairs(records) == PAIRS


@pytest.mark.parametrize("shape", ["[{}]", '{{"count": 1, "patents": [{}], "next": null}}'])
def test_a_json_list_may_be_longer_than_a_row(tmp_path, monkeypatch, shape):
    monkeypatch.setattr(limits, "ROW_CHARACTERS", 500_000)
    rows = [json.dumps({**row, "notes": "é" * 100_000}, ensure_ascii=False) for row in ROWS * 9]
    assert pairs(read(tmp_path / "t.json", shape.format(",".join(rows)))) == PAIRS * 9


def test_a_json_list_cut_short(tmp_path):
    *good, last = read(tmp_path / "t.json", json.dumps(ROWS, indent=1)[:-2])
    assert pairs(good) == PAIRS
    assert last.error == "the JSON is broken or cut short at line 16"


def test_a_workbook_with_notes_and_several_sheets(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Claims"])
    book.active.append(["Exported in May"])
    for rows in (PAIRS[:1], PAIRS[1:]):
        sheet = book.create_sheet()
        for row in [("ID", "Claim", "Title"), (), *rows]:
            sheet.append([cell.replace(": ", ":_x000D_\n") for cell in row])
    assert pairs(read(tmp_path / "t.xlsx", saved(book.save))) == PAIRS


@pytest.mark.parametrize("form", ["xlsx", "parquet", "pickle"])
def test_binary_tables_cut_short(tmp_path, form):
    assert refusal(tmp_path / "t", FORMS[form][:-30]) == "the file is damaged or cut short"


@pytest.mark.parametrize("protocol", range(6))
def test_the_classic_pickle(tmp_path, protocol):
    records = read(
        tmp_path / "claim_and_title.data", pickle.dumps([p[1:] for p in PAIRS], protocol)
    )
    assert [(record.claim, record.title) for record in records] == [pair[1:] for pair in PAIRS]


def test_a_pickle_runs_no_code(tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    assert "plain containers" in refusal(tmp_path / "t", pickle.dumps([(MakesFolder(), "Lamp")]))
    assert not (tmp_path / "made").exists()


def test_a_pickle_from_python_2(tmp_path):
    [record] = read(tmp_path / "t", b"(lp0\n(S'A caf\\xc3\\xa9 lamp.'\np1\nVLamp\np2\ntp3\na.")
    assert (record.claim, record.title) == ("A café lamp.", "Lamp")
