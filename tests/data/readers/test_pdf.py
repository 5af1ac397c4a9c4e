import pytest
from fpdf import FPDF
from PIL import Image

from tests.data.claims.examples import (
    ABSTRACT,
    CLAIMS,
    DESCRIPTION,
    FIELD,
    TITLES,
    specification,
    wrapped,
)
from tests.data.readers.reading import all_claims, read, refusal
from titlegen.data import limits

NUMBERED = list(enumerate(CLAIMS * 5, 1))
TEXT = DESCRIPTION + "What is claimed is:\n" + "\n".join(f"{n}. {claim}" for n, claim in NUMBERED)


def new_pdf(font="Times"):
    pdf = FPDF(unit="pt", format="letter")
    pdf.core_fonts_encoding = "cp1252"
    pdf.set_font(font, size=10)
    return pdf


def chunks(lines, size):
    return [lines[start : start + size] for start in range(0, len(lines), size)]


@pytest.mark.parametrize("font", ["Times", "Courier"])
@pytest.mark.parametrize(("every", "margin"), [(1, 60), (5, 60), (5, 560), (99, 60)])
@pytest.mark.parametrize("page_length", [7, 24])
def test_line_numbers_page_numbers_and_headers(tmp_path, font, every, margin, page_length):
    pdf = new_pdf(font)
    for page, lines in enumerate(chunks(wrapped(TEXT, 70), page_length), 1):
        pdf.add_page()
        pdf.text(90, 40, "Acme Lamps Ltd")
        pdf.text(450, 40, f"Sheet {page}")
        pdf.text(300, 760, str(page))
        for number, line in enumerate(lines, 1):
            pdf.text(90, 70 + 24 * number, line)
        for number in range(every, len(lines) + 1, every):
            pdf.text(margin, 71 + 24 * number, str(number))
    assert all_claims(tmp_path / "c", bytes(pdf.output())) == NUMBERED


def test_the_number_of_a_single_page(tmp_path):
    pdf = new_pdf()
    pdf.add_page()
    pdf.text(90, 90, "1. A rod comprising a thread, and a nut that is screwed onto the thread.")
    pdf.text(300, 760, "14")
    [(_, claim)] = all_claims(tmp_path / "c", bytes(pdf.output()))
    assert claim.endswith("onto the thread.")


def test_two_columns_with_numbers_between_them(tmp_path):
    pdf = new_pdf()
    for column, lines in enumerate(chunks(wrapped(TEXT, 52), 30)):
        if column % 2 == 0:
            pdf.add_page()
            pdf.text(270, 50, "US 1,234,567 B2")
            for number in range(5, 31, 5):
                pdf.text(301, 83 + 11 * number, str(number))
        left = (70, 320)[column % 2]
        pdf.text(left + 110, 70, str(column + 1))
        for number, line in enumerate(lines, 1):
            pdf.text(left, 80 + 11 * number, line)
    assert all_claims(tmp_path / "c", bytes(pdf.output())) == NUMBERED


def test_struck_text_goes_and_underlined_text_stays(tmp_path):
    pdf = new_pdf()
    pdf.add_page()
    for style, text in [
        ("", "1. (Amended) A "),
        ("S", "red "),
        ("U", "solar "),
        ("", "lamp"),
        ("S", "s"),
        ("", "."),
    ]:
        pdf.set_font(style=style)
        pdf.write(text=text)
    assert all_claims(tmp_path / "c", bytes(pdf.output())) == [(1, "A solar lamp.")]


@pytest.mark.parametrize("stamp", ["", "Received 3 May"])
def test_a_scan_has_no_text(tmp_path, stamp):
    pdf = new_pdf()
    pdf.add_page()
    pdf.image(Image.new("L", (60, 80)), 0, 0, 600)
    pdf.text(20, 20, stamp)
    assert "has no text" in refusal(tmp_path / "c.pdf", bytes(pdf.output()))


def test_refusals(tmp_path, monkeypatch):
    def two_pages(password=None):
        pdf = new_pdf()
        if password:
            pdf.set_encryption(password, password)
        pdf.add_page()
        pdf.add_page()
        return bytes(pdf.output())

    assert "password" in refusal(tmp_path / "c.pdf", two_pages("secret"))
    assert "damaged" in refusal(tmp_path / "c.pdf", two_pages()[:200])
    monkeypatch.setattr(limits, "PDF_PAGES", 1)
    assert "over 1 pages" in refusal(tmp_path / "c.pdf", two_pages())


def write(pdf, left, top, text, width):
    for row, line in enumerate(wrapped(text, width)):
        pdf.text(left, top + 12 * row, line)


def parts(path, pdf):
    [record] = read(path, bytes(pdf.output()))
    return record.claims, record.abstract, record.field, record.warnings


@pytest.mark.parametrize("page_length", [6, 16])
def test_a_running_title_is_in_no_part(tmp_path, page_length):
    for title in TITLES:
        pdf = new_pdf()
        for page, lines in enumerate(chunks(wrapped(specification(title), 100), page_length)):
            pdf.add_page()
            pdf.text(90, 40, title if page else "")
            write(pdf, 90, 90, "\n".join(lines), 100)
        assert parts(tmp_path / "c", pdf) == (tuple(CLAIMS), ABSTRACT, FIELD, ())


@pytest.mark.parametrize("office", ["US", "EP"])
def test_a_front_pages_title_is_in_no_part(tmp_path, office):
    for title in TITLES:
        pdf = new_pdf()
        pdf.add_page()
        write(pdf, 60, 60, "(12) Patent Application\n(21) Appl. No.: 1\n(22) Filed: May", 50)
        if office == "US":
            write(pdf, 60, 200, f"(54) {title}\n(75) Inventor: not named", 45)
            write(pdf, 320, 188, f"(57) ABSTRACT\n{ABSTRACT}\n4 Claims, No Drawings", 50)
        else:
            write(pdf, 60, 170, f"(54) {title}", 110)
            left, right = chunks(wrapped(f"(57) {ABSTRACT}", 26), 5)
            write(pdf, 170, 200, "\n".join(left), 50)
            write(pdf, 320, 200, "\n".join(right), 50)
        pdf.add_page()
        write(pdf, 60, 90, specification(title).partition("ABSTRACT")[0], 100)
        assert parts(tmp_path / "c", pdf) == (tuple(CLAIMS), ABSTRACT, FIELD, ())


def test_a_margin_number_between_two_lines(tmp_path):
    pdf = new_pdf()
    pdf.add_page()
    for row, line in enumerate(wrapped(f"1. {CLAIMS[0]}", 60)):
        pdf.text(90, 90 + 9.5 * row, line)
    pdf.text(60, 90 + 9.5 * 1.5, "5")
    assert all_claims(tmp_path / "c", bytes(pdf.output())) == NUMBERED[:1]


def before_a_scanned_page(text, caption=""):
    pdf = new_pdf()
    pdf.add_page()
    write(pdf, 90, 90, text, 90)
    pdf.add_page()
    pdf.image(Image.new("L", (60, 80)), 0, 0, 600)
    pdf.text(20, 20, caption)
    return bytes(pdf.output())


@pytest.mark.parametrize(
    "text",
    [
        "BACKGROUND\nLamps are dim.\nSUMMARY\nOurs is bright.",
        f"(12) United States Patent\n(21) Appl. No.: 1\n(57) ABSTRACT\n{ABSTRACT}",
        "Enclosed is the application as filed.",
    ],
)
def test_scanned_claims_are_named(tmp_path, text):
    assert "1 page is scanned, from page 2" in refusal(tmp_path / "c", before_a_scanned_page(text))


def test_scanned_drawings_matter_only_if_the_claim_is_cut(tmp_path):
    path = tmp_path / "c"
    assert read(path, before_a_scanned_page(TEXT[:1000]))[0].warnings == ()
    assert read(path, before_a_scanned_page(f"ABSTRACT\n{ABSTRACT}", "FIG. 1"))[0].is_abstract
    [warning] = read(path, before_a_scanned_page("1. A lamp comprising a"))[0].warnings
    assert "scanned" in warning
