import pytest
from django.templatetags.static import static

from config.static_files import FOR_GOOD, fingerprint


@pytest.fixture
def stylesheet(settings, tmp_path):
    (tmp_path / "a.css").write_text("a {}")
    settings.STATICFILES_DIRS = [tmp_path]
    fingerprint.cache_clear()
    yield tmp_path / "a.css"
    fingerprint.cache_clear()


def test_an_address_changes_with_the_files_and_with_nothing_else(stylesheet):
    addresses = []
    for content in ("a {}", "b {}", "a {}"):
        stylesheet.write_text(content)
        fingerprint.cache_clear()
        addresses.append(static("a.css"))
    assert addresses[0] == addresses[2] != addresses[1]
    assert static("site.webmanifest") == "/static/site.webmanifest"


def test_only_this_versions_address_is_kept_for_good(stylesheet, client, db):
    brief = "max-age=60, public"
    kept = {static("a.css"): FOR_GOOD, "/static/00000000/a.css": brief, "/static/a.css": brief}
    for address, how_long in kept.items():
        response = client.get(address)
        assert (response.getvalue(), response["Cache-Control"]) == (b"a {}", how_long)


@pytest.mark.parametrize("name", ["gone.css", "../a.css", "../../healthz"])
def test_a_missing_file_is_not_kept(stylesheet, client, db, name):
    response = client.get(f"/static/{fingerprint()}/{name}")
    assert response.status_code == 404
    assert "no-store" in response["Cache-Control"]
