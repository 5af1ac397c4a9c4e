"""Saved web pages. These are model-written, with the element names that the sites use."""

from dataclasses import replace
from email.message import EmailMessage

import pytest

from tests.data.readers.reading import read, refusal
from titlegen.data import limits

FIRST, SECOND = "A kite comprising: a sail; and a 5 µm spar.", "The kite of claim 1, with a tail."
ABSTRACT, FIELD = (
    "A kite folds so that it fits a pocket.",
    "The invention relates to toys that fly.",
)


def page(body, head=""):
    return f"""<!DOCTYPE html>\n<!-- saved --><html lang="en"><head><title>TITLE</title>{head}
    <script>let claims = "1. A script comprising code.";</script></head>
    <body><nav><a id="claims">Claims</a></nav><h1>TITLE</h1>{body}<footer>Help</footer></body>"""


def translated(text):
    return f'<span class="notranslate"><span class="google-src-text">Drachen.</span>{text}</span>'


GOOGLE = page(
    f"""<section itemprop="abstract"><h2>Abstract</h2><div class="abstract">{ABSTRACT}</div>
    </section><section itemprop="description"><h2>Description</h2><div class="description">
    <heading>TITLE</heading><div class="description-paragraph">Kites have long been flown.</div>
    <heading>FIELD</heading><div class="description-paragraph">{FIELD}</div></div></section>
    <section itemprop="claims"><h2>Claims (2)</h2><div class="claims">
    <claim-statement>We claim:</claim-statement><div class="claim"><div num="00001" class="claim">
    <div class="claim-text">1. A kite comprising:<div class="claim-text">a sail; and</div><div
    class="claim-text">a 5 µm spar.</div></div></div></div><div class="claim-dependent">
    <div num="00002" class="claim">2. The kite of <claim-ref>claim 1</claim-ref>, with a tail.</div>
    </div></div></section><table><tr itemprop="similarDocuments">
    <td itemprop="publicationNumber">US9B1</td><td itemprop="title">Reel</td></tr></table>""",
    '<meta name="DC.title" content="TITLE\n">'
    '<meta name="citation_patent_number" content="US:1:B2">',
)
RENDERED = page(
    f"""<h1 id="title">TITLE</h1><h2 id="pubnum">US1B2</h2>
    <span class="description style-scope">Toys; tops; hoops or building blocks</span>
    <section id="abstract"><h3>Abstract</h3><abstract>{translated(ABSTRACT)}</abstract></section>
    <section id="description"><description><invention-title>TITLE</invention-title>
    <p num="0001">{translated(FIELD)}</p><p>{translated("Kites are old.")}</p></description>
    </section>
    <section id="claims"><h3>Claims (2) <div>Hide Dependent</div></h3>
    <ol class="claims style-scope">
    <li><claim num="1"><claim-text>{translated(FIRST)}</claim-text></claim></li>
    <li><claim num="2"><claim-text>{translated(SECOND)}</claim-text></claim></li></ol></section>"""
)
ESPACENET = page(
    f"""<h5 id="biblio-title-content">TITLE</h5>
    <span id="biblio-publication-number-content">US1B2·2020-01-01</span>
    <p class="printAbstract" lang="en">{ABSTRACT}</p>
    <div id="description"><p>TITLE<br>[0001] {FIELD}<br>[0002] Kites are old.</p></div>
    <div id="claims"><p lang="en">1. {FIRST}<br><br>2. {SECOND}</p></div>"""
)


def single_file(html):
    message = EmailMessage()
    message["From"] = "<Saved by a browser>"
    message.add_related(html, subtype="html", cte="quoted-printable")
    return bytes(message)


@pytest.mark.parametrize("save", [str.encode, lambda html: html.encode("utf-16"), single_file])
@pytest.mark.parametrize("html", [GOOGLE, RENDERED, ESPACENET], ids=["source", "rendered", "epo"])
def test_every_part_is_read_and_the_title_changes_none(tmp_path, html, save):
    [kite], [zebra] = (
        read(tmp_path / "page", save(html.replace("TITLE", title))) for title in ("Kite", "Zebra")
    )
    assert (kite.id, kite.title, kite.warnings) == ("US1B2", "Kite", ())
    assert (kite.claim, kite.claims) == (FIRST, (FIRST, SECOND))
    assert (kite.abstract, kite.field) == (ABSTRACT, FIELD)
    assert zebra == replace(kite, title="Zebra")


def test_unmarked_claims_are_found_with_a_warning(tmp_path):
    html = page(f"<p>Search</p><h2>Claims</h2><ol><li>{FIRST}</li><li><p>{SECOND}</p></li></ol>")
    [record] = read(tmp_path / "page", html)
    assert record.claims == (FIRST, SECOND) and "found in its text" in record.warnings[-1]


def test_each_paragraph_may_bear_the_name_of_its_part(tmp_path):
    claims = f'<p class="claims-text">1. {FIRST}</p><p class="claims-text">2. {SECOND}</p>'
    assert read(tmp_path / "page", page(f"<div>{claims}</div>"))[0].claims == (FIRST, SECOND)


def test_a_page_with_only_an_abstract(tmp_path):
    [record] = read(tmp_path / "page", page(f'<div id="biblio-abstract-content">{ABSTRACT}</div>'))
    assert (record.claim, record.is_abstract) == (ABSTRACT, True)


@pytest.mark.parametrize("body", ["", "<p>A browser with scripts, including ours, is needed.</p>"])
def test_a_page_without_a_patent_is_refused(tmp_path, body):
    assert refusal(tmp_path / "page", page(body)) == "the HTML page holds no claims"


def test_a_table_exported_as_a_page(tmp_path):
    rows = [("ID", "Claim"), ("US1", FIRST), ("US2", "A reel comprising a drum.")]
    table = "".join(f"<tr><td>{id}</td><td>{claim}</td></tr>" for id, claim in rows)
    records = read(tmp_path / "export.xls", f"<table>{table}</table>")
    assert [(record.id, record.claim) for record in records] == rows[1:]


def test_a_folder_gives_its_pages_without_what_was_saved_beside_them(tmp_path):
    (tmp_path / "kite_files").mkdir()
    (tmp_path / "kite_files/frame.html").write_text(page(""))
    (tmp_path / "kite.html").write_text(GOOGLE)
    assert [record.claim for record in read(tmp_path)] == [FIRST]


def test_nothing_that_a_page_links_to_is_read(tmp_path):
    (other := tmp_path / "other.txt").write_text("private")
    link = other.as_uri()
    html = GOOGLE.replace("<!DOCTYPE html>", f'<!DOCTYPE html [<!ENTITY x SYSTEM "{link}">]>')
    [record] = read(tmp_path / "page", html.replace("a sail", f'<img src="{link}">&x;'))
    assert "&x;" in record.claim and "private" not in repr(record)


def test_a_page_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_BYTES", 1000)
    assert refusal(tmp_path / "page", GOOGLE).startswith("the page is over")
