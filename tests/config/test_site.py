from django.test import Client

from tests.support.cast import text


def test_a_refused_origin_is_named_with_the_setting_to_change(db):
    client = Client(enforce_csrf_checks=True)
    response = client.post("/login/", headers={"Origin": "https://games.example:8443"})
    assert response.status_code == 403
    assert "https://games.example:8443" in text(response)
    assert "TABLETALLY_URL" in text(response)


def test_a_crash_gets_our_page(start, owner, group):
    url = start("pictures").url
    group.games.update(rules="gone")
    owner.raise_request_exception = False
    response = owner.get(url)
    assert (response.status_code, "Reload the page" in text(response)) == (500, True)


def test_health_costs_one_query(owner, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert owner.get("/healthz").status_code == 200
