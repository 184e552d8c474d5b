import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright
from profile_database import create_profile_database

from road_casualties.export.directory import write_export

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the path")

CUT_OFF_LABELS = """() => [...document.querySelectorAll('svg text')].filter(text => {
    const inner = text.getBoundingClientRect(), outer = text.closest('svg').getBoundingClientRect();
    return inner.width && (inner.left < outer.left - 1 || inner.right > outer.right + 1);
}).map(text => text.textContent)"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.mark.parametrize(("area", "width"), [(None, 1280), ("Sheffield", 360)])
def test_the_report_is_quiet_accessible_and_fits(browser, demo, tmp_path, area, width):
    write_export(create_profile_database(demo, tmp_path) if area else demo.database, tmp_path, area)
    address = (tmp_path / "report.html").as_uri()
    page = browser.new_page(viewport={"width": width, "height": 800}, offline=True)
    errors, requests = [], []
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    page.evaluate("document.querySelectorAll('details').forEach(table => table.open = true)")

    assert errors == []
    assert requests == [address]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(CUT_OFF_LABELS) == []
    figures = page.locator("figure").count()
    assert figures >= 5
    for part in ("[aria-hidden] > svg:visible", "[role=img][aria-label]", "table"):
        assert page.locator(f"figure {part}").count() == figures
    violations = Axe().run(page).response["violations"]
    assert [(v["id"], v["nodes"][0]["html"]) for v in violations] == []
