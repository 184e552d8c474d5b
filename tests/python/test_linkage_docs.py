"""The examples on the linkage pages work."""

import re

import pytest
from harness import ROOT


def read_sql_examples(page):
    return re.findall(r"```sql\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


@pytest.mark.parametrize("page", ["linkage.md", "linkage-quality.md", "learned-linkage.md"])
def test_each_query_gives_rows(demo, page):
    queries = [query for example in read_sql_examples(page) for query in example.split(";")[:-1]]
    assert queries
    for query in queries:
        is_copy = query.startswith("copy")
        assert not demo.query(re.search(r"(?s)\((.*)\) to", query)[1] if is_copy else query).empty
