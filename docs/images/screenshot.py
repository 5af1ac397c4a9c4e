"""Takes page.png: the page with its example. Needs Chromium.

python -m docs.images.screenshot
"""

from pathlib import Path

from tests.server.serving import chromium, serving

if __name__ == "__main__":
    with serving() as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1240, "height": 600}, device_scale_factor=1.5)
        page.goto(address)
        page.wait_for_selector("body[data-task]")
        page.get_by_role("button", name="Try an example").click()
        page.get_by_label("Title 1").hover()
        page.screenshot(path=Path(__file__).with_name("page.png"), full_page=True)
