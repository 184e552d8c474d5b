"""The documentation says what the project does."""

import re

import yaml
from harness import ROOT

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def test_the_readmes_query_gives_the_result_shown(demo):
    readme = (ROOT / "README.md").read_text()
    query = re.search(r"```sql\n(.*?)```", readme, re.DOTALL)[1]
    shown = [list(map(int, row.split(" | "))) for row in re.findall(r"\| (20[\d |]+) \|", readme)]
    assert shown
    assert demo.query(query).to_numpy().tolist() == shown


def test_every_setting_is_documented():
    settings = yaml.safe_load((ROOT / "dbt_project.yml").read_text())["vars"]
    page = (ROOT / "docs" / "settings.md").read_text()
    assert [name for name in settings if f"`{name}`" not in page] == []


def test_every_link_between_pages_leads_to_a_file():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    ]
    assert len(links) > len(PAGES)
    assert [link for link in links if not link.exists()] == []


def test_each_worked_query_gives_rows_on_any_years(demo, gb_2017):
    page = (ROOT / "docs" / "driving-for-work-queries.md").read_text()
    queries = re.findall(r"```sql\n(.*?)```", page, re.DOTALL)
    assert len(queries) > 5
    assert [q for q in queries if demo.query(q).empty or gb_2017.query(q).empty] == []


def test_every_cited_test_exists():
    sources = "".join(
        path.read_text()
        for pattern in ("tests/**/*.py", "models/**/*.yml")
        for path in ROOT.glob(pattern)
    )
    cited = {
        name
        for page in PAGES
        for name in re.findall(r"`([a-z]+(?:_[a-z0-9]+){5,})`", page.read_text())
    }
    assert len(cited) > 10
    assert {name for name in cited if name not in sources} == set()
