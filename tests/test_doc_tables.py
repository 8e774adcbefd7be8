from tools.doc_tables import DOCS, renewed, tables

MANUAL = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))


def test_the_manual_s_tables_are_current():
    assert renewed(MANUAL) == MANUAL, "Run: python -m tools.doc_tables"


def test_every_table_is_in_the_manual():
    assert [name for name, table in tables().items() if table not in MANUAL] == []
