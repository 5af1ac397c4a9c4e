"""The page, in Chromium. No test names a title, since they change with the model."""

import os
import re

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.server.serving import CHROMIUM, EXAMPLE, as_csv, chromium, printed_line, soon

pytestmark = pytest.mark.skipif(
    not CHROMIUM and "TITLEGEN_NEEDS_BROWSER" not in os.environ, reason="Chromium is not on PATH"
)
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def tab():
    with chromium() as browser:
        yield browser.new_page(permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def page(tab, address):
    """Fails its test if a script fails, breaks the security policy, or asks another host."""
    faults = []

    def on_request(request):
        if not request.url.removeprefix("blob:").startswith(address):
            faults.append(request.url)

    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda line: "Security Policy" in line.text and faults.append(line.text),
        "request": on_request,
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.goto(address)
    tab.wait_for_selector("body[data-task]")
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    tab.unroute_all()
    tab.goto("about:blank")
    assert not faults


@pytest.fixture
def example(page):
    page.get_by_role("button", name="Try an example").press("Enter")
    expect(page.locator("#proposed li")).to_have_count(5)
    return page


def expect_titles(page, *flags):
    titles = [title["title"] for title in printed_line("predict", EXAMPLE, *flags)["titles"]]
    expect(page.locator("#proposed .marked > div")).to_have_text([f"{t}\u200b" for t in titles])


def drop(page, name, content):
    make = """([name, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
    }"""
    transfer = page.evaluate_handle(make, [name, content.decode()])
    page.dispatch_event("main", "drop", {"dataTransfer": transfer})


def test_options_and_parts_rank_as_the_command_does(example):
    expect_titles(example)
    example.get_by_label("Letter case").select_option("title")
    example.get_by_label("Require").fill("heat load, pump")
    flags = "--case=title", "--require=heat load", "--require=pump"
    expect_titles(example, *flags)
    example.get_by_label("Number of the claim").fill("3")
    example.keyboard.press("Enter")
    expect_titles(example, *flags, "--claim=3")
    expect(example.get_by_role("checkbox", name="Abstract")).not_to_be_checked()


def test_a_part_can_be_corrected_or_left_out(example):
    with example.expect_request(lambda request: "kettle" in (request.post_data or "")) as sent:
        example.get_by_role("checkbox", name="Claim set").uncheck()
        example.get_by_label("Text of the abstract").fill("A kettle is cooled.")
    assert sent.value.post_data_json.keys() >= {"claim", "abstract", "field"}
    assert "claims" not in sent.value.post_data_json


def test_an_edited_title_is_marked_scored_noted_copied_and_kept(example):
    title = "A coolant pump for a zeppelin"
    example.get_by_label("Title 2").fill(title)
    expect(example.locator("[data-part=claim] mark")).to_have_text(["coolant pump"])
    expect(example.locator("#sources")).to_contain_text("Not in the text read: zeppelin.")
    score = printed_line("score", EXAMPLE, "--title", title)["titles"][0]["score"]
    expect(example.locator("#proposed .edited .score")).to_have_text(f"{score:.2f}")
    example.locator("#proposed .edited").get_by_role("button", name="Copy").click()
    assert example.evaluate("navigator.clipboard.readText()") == title
    example.get_by_label("Office's rules").select_option("us")
    expect(example.get_by_label("Your title").first).to_have_value(title)
    expect(example.locator("#own .notes").first).to_contain_text("MPEP 606")


def test_the_pictures_are_one_click_away(example):
    example.get_by_role("button", name="Why").first.click()
    expect(example.locator("#picture")).to_be_visible()
    assert example.locator("#picture").evaluate("p => p.decode().then(() => p.naturalWidth)") > 500
    example.keyboard.press("Escape")
    expect(example.get_by_role("button", name="Why").first).to_be_focused()


def test_errors_stand_beside_their_cause(example):
    example.get_by_label("Ban").fill("!")
    expect(example.locator("#options-error")).to_have_text("“Ban” '!' holds no word.")
    expect(example.get_by_label("Ban")).to_have_attribute("aria-invalid", "true")
    example.get_by_role("button", name="Start over").click()
    drop(example, "draft.txt", b"")
    expect(example.locator("#start-error")).to_have_text("Can't use draft.txt: the file is empty.")


def test_markup_stays_text(page):
    markup = "&lt;script&gt;alert(1)&lt;/script&gt;"
    drop(page, "<img src=x>.txt", f"A lamp comprising a {markup} foot.".encode())
    expect(page.locator("#source-name")).to_have_text("<img src=x>.txt")
    typed = "A lamp comprising <script>alert(1)</script> and an <img src=x> foot."
    page.get_by_label("Text of the claim", exact=True).fill(typed)
    page.get_by_label("Your title").fill("<img src=x> lamp")
    expect(page.locator("[data-part=claim] .marked > div")).to_contain_text(typed)
    expect(page.locator("main img, main script")).to_have_count(0)


def test_confidence_is_shown_and_called_low(page):
    title = {"title": "Lamp", "score": 1, "finished": True}
    answer = {"confidence": 0.1, "titles": [title]}
    page.route("**/api/titles", lambda route: route.fulfill(json=answer))
    page.get_by_label("Paste a claim").fill("A lamp comprising a foot.")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#confidence-value")).to_have_text("0.10, low")


def test_a_style_is_asked_only_of_a_model_that_has_styles(page):
    states = [{"name": name, "ready": True, "has_styles": name == "new"} for name in ("new", "old")]
    page.route("**/api/models", lambda route: route.fulfill(json=states))
    page.reload()
    page.wait_for_selector("body[data-task]")
    page.locator("[name=style]").select_option("broad")
    with page.expect_request("**/api/titles") as sent:
        page.get_by_role("button", name="Try an example").click()
    assert sent.value.post_data_json["style"] == "broad"
    with page.expect_request("**/api/titles") as sent:
        page.locator("[name=model]").select_option("old")
    assert "style" not in sent.value.post_data_json


def test_t5_says_what_it_needs_and_shows_its_download(page):
    loading, state = [], {"name": "t5", "ready": False, "downloaded": 1e8, "size": 3e8}
    page.route("**/api/models/t5", lambda route: loading.append(route))
    page.route("**/api/models", lambda route: route.fulfill(json=[state]))
    page.get_by_label("Model").first.select_option("t5")
    expect(page.locator("#model-needs")).to_contain_text("downloads 307 MB")
    page.get_by_role("button", name="Load t5").click()
    expect(page.locator("#model-status")).to_have_text("Downloaded 100 of 300 MB")
    loading[0].fulfill(status=400, json={"error": "the disk is full"})
    expect(page.locator("#model-error")).to_have_text("The disk is full.")


def test_a_table_can_be_cancelled_or_downloaded(page, sample, temporary):
    page.get_by_role("link", name="A portfolio").click()
    drop(page, "long.csv", as_csv([{"claim": "A lamp comprising a foot."}] * 9000))
    expect(page.locator("#table-count")).to_contain_text("of 9,000 rows")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#table-status")).to_have_text("Cancelled.")
    assert soon(lambda: not list(temporary.glob("titlegen-*")))

    drop(page, "ours.csv", as_csv(sample[:3]))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "ours-titled.xlsx"
    with download.value.path().open("rb") as file:
        header, *rows = openpyxl.load_workbook(file).active.values
    titles = [row[header.index("proposed_title")] for row in rows]
    expect(page.locator("#preview td:nth-child(2)")).to_have_text(titles)
    assert [row[0] for row in rows] == [row["id"] for row in sample[:3]]


def test_a_narrow_window_fits_and_every_control_has_a_name(example):
    size = example.viewport_size
    example.set_viewport_size({"width": 340, "height": 700})
    width = example.evaluate("document.documentElement.scrollWidth")
    example.set_viewport_size(size)
    assert width == 340
    tree = example.locator("body").aria_snapshot()
    names = re.findall(r"- '?(?:button|textbox|combobox|checkbox|spinbutton|link)\b(..?)", tree)
    assert set(names) == {' "'}
