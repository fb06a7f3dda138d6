from datetime import date

import pytest
from django import forms
from django.urls import reverse
from django.utils import translation

from config.common.web.versions import VersionedForm, fingerprint
from players.models import Group, User
from tests.support.cast import text
from tests.support.html_forms import form_in


class Picnic(VersionedForm, forms.Form):
    day = forms.DateField()
    note = forms.CharField(required=False, widget=forms.Textarea)
    dry = forms.BooleanField(required=False)
    guests = forms.IntegerField(required=False)
    food = forms.MultipleChoiceField(choices=[(1, "Pie"), (2, "Tea")], required=False)
    photo = forms.FileField(required=False)


STORED = {"day": date(2024, 3, 1), "note": "a\nb", "dry": True, "guests": 0, "food": [2, 1]}
SENT = {"day": "2024-03-01", "note": "a\r\nb", "dry": "on", "guests": "0", "food": ["1", "2"]}


def submitted(meanwhile, **typed):
    version = Picnic(initial=STORED)["version"].value()
    return Picnic({**SENT, "version": version, **typed}, initial=STORED | meanwhile)


def test_the_version_is_no_value_of_the_form():
    form = submitted({}, note="c")
    assert form.is_valid()
    assert form.changed_data == ["note"]
    assert "version" not in form.cleaned_data


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("day", date(2024, 3, 2), "Day: “March 2, 2024”"),
        ("note", "", "Note: empty"),
        ("dry", False, "Dry: no"),
        ("guests", None, "Guests: empty"),
        ("food", [2], "Food: “Tea”"),
    ],
)
def test_an_untouched_field_takes_what_was_stored_meanwhile(name, value, said):
    form = submitted({name: value})
    assert said in form.non_field_errors()[0]
    assert form[name].value() == value


def test_a_field_that_both_changed_keeps_what_was_typed():
    form = submitted({"note": "theirs"}, note="mine")
    assert "“theirs”" in form.non_field_errors()[0]
    assert form["note"].value() == "mine"


def test_a_double_submit_is_no_conflict():
    assert submitted({"note": "c", "guests": 7}, note=" c ", guests="07").is_valid()


def test_a_post_without_a_version_is_not_checked():
    assert Picnic(SENT, initial=STORED | {"note": "theirs"}).is_valid()


def test_a_form_that_showed_only_empty_values_is_checked():
    form = Picnic({**SENT, "version": Picnic()["version"].value()}, initial={"note": "theirs"})
    assert not form.is_valid()


def test_the_language_may_change_between_showing_and_saving():
    with translation.override("de"):
        version = Picnic(initial=STORED)["version"].value()
    assert submitted({}, version=version, day="2024-03-05").is_valid()


def test_fingerprints_tell_values_apart():
    assert fingerprint(None) == fingerprint("") == fingerprint([]) != fingerprint(0)
    assert len({*map(fingerprint, (["a", "b"], ["b", "a"], ["ab"], {"a": "b"}))}) == 4


@pytest.mark.parametrize("route", ["edit_night", "admin:games_night_change"])
def test_two_hosts_edit_one_night_and_both_changes_stay(owner, tonight, route):
    url = reverse(route, args=[tonight.pk if "admin" in route else tonight.uuid])
    page = form_in(owner.get(url))
    assert page.send(owner, place="Ann’s").status_code == 302
    back = page.send(owner, note="Cake")
    assert back.status_code == 409
    assert "“Ann’s”" in text(back)
    assert form_in(back).send(owner).status_code == 302
    tonight.refresh_from_db()
    assert (tonight.place, tonight.note) == ("Ann’s", "Cake")


def test_an_old_page_does_not_give_an_account_its_rights_back(owner, cohost):
    User.objects.update(is_staff=True)
    page = form_in(owner.get(reverse("admin:players_user_change", args=[cohost.user.pk])))
    assert page.send(owner, is_staff=None).status_code == 302
    back = page.send(owner, first_name="Co")
    assert back.status_code == 409
    assert form_in(back).send(owner).status_code == 302
    assert User.objects.filter(first_name="Co", is_staff=False).exists()


class TestInlines:
    @pytest.fixture
    def page(self, owner, cohost, group):
        return form_in(owner.get(reverse("admin:players_group_change", args=[group.pk])))

    def roles(self, group):
        return dict(group.memberships.values_list("user__username", "role"))

    def test_a_row_changed_meanwhile_is_merged(self, owner, group, page):
        group.memberships.update(role="owner")
        back = page.send(owner, name="Sunday club")
        assert back.status_code == 409
        assert form_in(back).send(owner).status_code == 302
        assert self.roles(group) == {"owner": "owner", "cohost": "owner"}
        assert Group.objects.get().name == "Sunday club"

    def test_a_row_changed_meanwhile_is_not_deleted_unseen(self, owner, group, page):
        group.memberships.update(role="owner")
        back = page.send(owner, {"memberships-1-DELETE": "on"})
        assert back.status_code == 409
        assert form_in(back).send(owner).status_code == 302
        assert self.roles(group) == {"owner": "owner"}

    def test_a_row_removed_meanwhile_comes_back_only_when_asked(self, owner, group, page):
        group.memberships.filter(role="owner").delete()
        back = page.send(owner, {"memberships-0-role": "host"})
        assert "This was removed meanwhile" in text(back)
        assert self.roles(group) == {"cohost": "host"}
        assert form_in(back).send(owner).status_code == 302
        assert self.roles(group) == {"owner": "host", "cohost": "host"}

    def test_deleting_a_row_twice_is_no_conflict(self, owner, group, page):
        for _tap in range(2):
            assert page.send(owner, {"memberships-1-DELETE": "on"}).status_code == 302
        assert self.roles(group) == {"owner": "owner"}
