import psycopg
import pytest

from tests.parts import fast
from tests.parts.programs import find_program, need_linux


@pytest.mark.parametrize("_attempt", [1, 2])
def test_each_test_gets_an_empty_database(postgres_url, _attempt):
    with psycopg.connect(postgres_url) as connection:
        assert connection.execute("SELECT to_regclass('trace')").fetchone() == (None,)
        connection.execute("CREATE TABLE trace ()")


@pytest.mark.parametrize(("javascript", "shown"), [(True, "on"), (False, "off")])
def test_a_phone_runs_scripts_only_when_asked(phone, javascript, shown):
    page = phone(javascript=javascript)
    page.set_content("<p>off</p><script>document.querySelector('p').textContent = 'on'</script>")
    assert page.inner_text("p") == shown


@pytest.mark.parametrize(
    ("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)]
)
def test_a_missing_program_skips_a_test_but_fails_it_in_ci(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="no-such") as raised:
        find_program("no-such-program")
    assert raised.type is outcome


def test_a_test_that_needs_linux_is_skipped_elsewhere(monkeypatch):
    monkeypatch.setenv("CI", "")
    monkeypatch.setattr("sys.platform", "darwin")
    with pytest.raises(pytest.skip.Exception, match="needs Linux, to count"):
        need_linux("to count")


@pytest.mark.parametrize("fixture", ["smtp", "dovecot", "small_world"])
def test_a_fast_run_starts_no_server(monkeypatch, request, fixture):
    monkeypatch.setattr(fast, "is_on", True)
    with pytest.raises(pytest.skip.Exception, match=fast.LEFT_OUT):
        request.getfixturevalue(fixture)
