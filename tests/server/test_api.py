"""The API gives what the command line gives, and refuses what it refuses."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import docx
import pytest

import titlegen
from tests.server.serving import EXAMPLE, as_csv, command, printed_line
from titlegen.server import schemas

TEXT = EXAMPLE.read_text("utf-8")
LAMP = "A solar lamp comprising a panel and a battery."
PARTS = ("claim", "claims", "abstract", "field")


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        ({"k": 2, "case": "upper", "office": "pct"}, ["-k2", "--case=upper", "--office=pct"]),
        ({"prefix": "Cooling", "ban": "method"}, ["--prefix=Cooling", "--ban=method"]),
        ({"require": ["heat load"], "read": ["claim"]}, ["--require=heat load", "--read=claim"]),
    ],
)
def test_a_document_gets_the_jsonl_line(client, options, flags):
    answer = client.post("/api/titles", json={"text": TEXT, "id": str(EXAMPLE), **options}).json()
    assert answer == printed_line("predict", EXAMPLE, *flags)
    assert answer.keys() <= schemas.Prediction.model_fields.keys()
    assert answer["titles"][0].keys() <= schemas.Title.model_fields.keys()


@pytest.mark.parametrize(
    "row",
    [
        {"claim": LAMP},
        {"claims": [LAMP, "A method of making a solar lamp, comprising gluing a panel."]},
        {"abstract": "A lamp for gardens stores sunlight by day and gives light by night."},
        {"claim": LAMP, "description": "FIELD\nThe invention relates to lighting in gardens."},
    ],
)
def test_parts_get_the_line_of_a_table_row(client, row, tmp_path):
    row = row | {"id": "A-1"}
    (tmp_path / "row.jsonl").write_text(json.dumps(row))
    answer = client.post("/api/titles", json=row).json()
    assert answer == printed_line("predict", tmp_path / "row.jsonl")


def test_the_parts_found_in_a_word_file_give_its_titles(client, tmp_path, temporary):
    document = docx.Document()
    for line in TEXT.splitlines():
        document.add_paragraph(line)
    document.save(path := tmp_path / "draft.docx")
    found = client.post("/api/parts?name=draft.docx", content=path.read_bytes()).json()
    assert (found["claim_number"], len(found["claims"]), found["has_more"]) == (1, 3, False)
    assert found["abstract"].startswith("The battery pack") and "thermal" in found["field"]
    answer = client.post("/api/titles", json={part: found[part] for part in PARTS}).json()
    assert answer["titles"] == printed_line("predict", path)["titles"]
    assert not list(temporary.iterdir())


def test_another_claim_can_be_chosen(client):
    found = client.post("/api/parts?claim=3", content=TEXT).json()
    assert found["claim"].startswith("A cooling system") and found["claim_number"] == 3
    refusal = client.post("/api/parts?claim=9", content=TEXT).json()
    assert refusal == {"error": "claim 9 is missing or cancelled; found claims 1 to 3"}


def test_a_table_gives_its_first_row_and_says_that_there_are_more(client):
    found = client.post("/api/parts?name=rows.csv", content=as_csv([{"claim": LAMP}] * 2)).json()
    assert (found["claim"], found["has_more"]) == (LAMP, True)


@pytest.mark.parametrize("name", ["-", "..", "", "C:claims.txt", "nul.txt", "é" * 250, "a\0b"])
def test_any_name_will_do(client, name, temporary):
    assert client.post("/api/parts", params={"name": name}, content=LAMP).json()["claim"] == LAMP
    assert not list(temporary.iterdir())


@pytest.mark.parametrize("content", [b"", b"\x89PNG\r\n", b"PK\3\4 cut short", b"%PDF-1.7 cut"])
def test_an_unreadable_file_gets_the_commands_message(client, content, tmp_path, temporary):
    (path := tmp_path / "draft").write_bytes(content)
    answer = client.post("/api/parts?name=draft", content=content)
    assert answer.status_code == 400
    assert command("predict", path).stderr == f"Error: {path}: {answer.json()['error']}\n"
    assert not list(temporary.iterdir())


def test_trouble_with_the_disk_is_named(client, temporary):
    temporary.rmdir()
    answer = client.post("/api/parts", content=LAMP)
    assert answer.status_code == 507 and "No such file or directory" in answer.json()["error"]


def test_a_title_gets_the_commands_score_and_notes(client):
    asked = {"text": TEXT, "id": str(EXAMPLE), "title": "An improved pump", "office": "us"}
    answer = client.post("/api/score", json=asked).json()
    assert answer == printed_line("score", EXAMPLE, "--title", asked["title"], "--office", "us")
    assert "MPEP 606" in answer["titles"][0]["notes"][0]


def test_the_picture_follows_the_title_asked_for(client):
    asked = {"claim": LAMP, "k": 2, "case": "upper"}
    second = client.post("/api/titles", json=asked).json()["titles"][1]["title"]
    picture = client.post("/api/explanation", json=asked | {"rank": 2})
    text = " ".join(" ".join(ElementTree.fromstring(picture.content).itertext()).split())
    assert f"{second} Title 2 of 2." in text


@pytest.mark.parametrize(("key", "value"), [("ban", "!"), ("read", "title"), ("prefix", "?")])
def test_a_wrong_option_gets_the_commands_message(client, key, value):
    answer = client.post("/api/titles", json={"text": TEXT, key: value})
    assert answer.status_code == 400
    assert answer.json()["error"] in command("predict", EXAMPLE, f"--{key}", value).stderr


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "give either text"),
        ({"text": LAMP, "claim": LAMP}, "give either text"),
        ({"claim": " "}, "there is no claim"),
        ({"claim": 7}, "'claim': input should be a valid string"),
        ({"claim": "lamp " * 50_000}, "over 200,000 characters"),
        ({"claim": LAMP, "k": True}, "'k': input should be a valid integer"),
        ({"claim": LAMP, "k": 0}, "-k must be"),
        ({"claim": LAMP, "case": "camel"}, "case must be one of"),
        ({"claim": LAMP, "style": "witty"}, "style must be"),
        ({"claim": LAMP, "model": "t5"}, "POST /api/models/t5 first"),
        ([LAMP], "must be a JSON object"),
    ],
)
def test_a_wrong_request_is_told_why(client, body, cause):
    answer = client.post("/api/titles", json=body)
    assert answer.status_code == 400 and cause in answer.json()["error"]


@pytest.mark.parametrize(
    "body", [b"", b"{", b"\xff\xfe\xfd", b"[" * 100_000, rb'{"\ud800": 1}'], ids=range(5)
)
def test_broken_json_is_refused(client, body):
    answer = client.post("/api/titles", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code == 400 and answer.json()["error"]


def test_twenty_clients_at_once_get_their_own_answers(client, sample):
    asked = [{"text": row["claim"], "k": 1 + n % 4} for n, row in enumerate(sample[:20])]
    titler, together = titlegen.load(), threading.Barrier(20)

    def ask(body):
        together.wait()
        return client.post("/api/titles", json=body).json()

    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(ask, asked))
    assert answers == [titler.predict(body["text"], k=body["k"]).to_dict() for body in asked]


def test_these_are_the_routes_that_are_promised(client):
    routes = "titles score explanation parts table models models/{name}"
    assert list(client.get("/openapi.json").json()["paths"]) == [
        f"/api/{r}" for r in routes.split()
    ]
    assert client.get("/api/titles").json() == {"error": "method not allowed"}
