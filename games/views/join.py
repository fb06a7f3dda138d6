"""A guest's way in: a scanned link or a typed code, then a tap on a name."""

import secrets
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from games import access
from games.models import Night, Phone
from games.play import joining
from players import addresses, throttle
from players.forms import NameField
from players.locks import lock
from players.models import Player
from players.responses import posted

COOKIE_SECONDS = 3 * 24 * 60 * 60
WRONG_CODES_PER_ADDRESS = 15
WRONG_CODES_IN_ALL = 150
FULL = _("This night has no room for more phones. Ask the host.")


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("The code on the host’s screen"),
        max_length=20,
        widget=forms.TextInput(
            {
                "class": "code",
                "autofocus": True,
                "autocomplete": "off",
                "autocapitalize": "characters",
                "spellcheck": "false",
            }
        ),
    )
    night: Night

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(posted(request))
        self.address = throttle.address(request)

    def clean_code(self) -> str:
        code = "".join(filter(str.isalnum, self.cleaned_data["code"])).upper()
        limits = {f"code {self.address}": WRONG_CODES_PER_ADDRESS, "code": WRONG_CODES_IN_ALL}
        with throttle.attempt(limits):
            if (night := joining.night_with_code(code)) is None:
                raise forms.ValidationError(
                    _("No night is open under that code. Check it, or ask the host for a new one.")
                )
        self.night = night
        return code


class WhoForm(forms.Form):
    player = forms.ModelChoiceField(Player.objects.none(), to_field_name="uuid", required=False)
    name = NameField(
        label=_("New here? Your name"),
        max_length=40,
        required=False,
        widget=forms.TextInput({"autocomplete": "given-name", "enterkeyhint": "go"}),
    )
    watch = forms.BooleanField(required=False)

    def __init__(self, request: HttpRequest, night: Night) -> None:
        super().__init__(posted(request))
        self.group = night.group
        self.fields["player"].queryset = self.group.players.all()  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not any(self.cleaned_data.values()) and "name" not in self.errors:
            self.add_error("name", _("Tap your name, or type it here."))

    def chosen(self) -> Player | None:
        name = self.cleaned_data["name"]
        return self.cleaned_data["player"] or (
            self.group.players.named(name).first() or self.group.player_named(name)
            if name
            else None
        )


def join_path(night: Night) -> str:
    return reverse("join_night", args=[night.join_code, joining.proof(night)])


def way_in(request: HttpRequest, night: Night) -> dict[str, Any] | None:
    """What a screen shows to let people in."""
    if not night.joining_open:
        return None
    site = addresses.for_other_devices(request, "")
    return {
        "code": night.join_code,
        "path": join_path(night),
        "unreachable": addresses.reaches_only_this_machine(site),
        "link": site + join_path(night),
        "address": site.removeprefix("http://").removeprefix("https://"),
    }


def _token(request: HttpRequest) -> str:
    token = request.COOKIES.get(access.PHONE_COOKIE, "")
    return token if len(token) >= 32 else secrets.token_urlsafe(24)


def _with_cookie(response: HttpResponse, token: str) -> HttpResponse:
    """It is set before the phone joins, so that a double tap is the same phone twice."""
    response.set_cookie(
        access.PHONE_COOKIE,
        token,
        max_age=COOKIE_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response


@login_not_required
def type_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request)
    if form.is_valid():
        return redirect(join_path(form.night))
    return render(request, "games/phones/code.html", {"form": form, "left": "left" in request.GET})


@login_not_required
def open_screen(request: HttpRequest) -> HttpResponse:
    form, token = CodeForm(request), _token(request)
    if form.is_valid():
        try:
            joining.join(form.night, token, None, is_screen=True)
            return _with_cookie(redirect(form.night.first_table()), token)
        except joining.NightFullError:
            form.add_error("code", FULL)
    return render(request, "games/phones/code.html", {"form": form, "for_screen": True})


@login_not_required
def join_night(request: HttpRequest, code: str, proof: str) -> HttpResponse:
    night, phone, token = joining.night_with_code(code), access.phone_of(request), _token(request)
    if night is None or not constant_time_compare(proof, joining.proof(night)):
        return render(request, "games/phones/closed.html", {"joined": phone}, status=404)
    if phone and phone.night_id == night.pk and phone.player_id:
        return redirect("play")
    form = WhoForm(request, night)
    if form.is_valid():
        try:
            with transaction.atomic():
                lock(night.group_id)
                is_host = access.hosts(request, night.group)
                joined = joining.join(night, token, form.chosen(), is_host=is_host)
            return _with_cookie(redirect(night if joined.asks_for else "play"), token)
        except joining.NightFullError:
            form.add_error("name", FULL)
    context = {"night": night, "form": form, **_names(night)}
    return _with_cookie(render(request, "games/phones/who.html", context), token)


@login_not_required
def change_name(request: HttpRequest) -> HttpResponse:
    """It needs no code, so that it works after joining has closed."""
    phone = access.phone_of(request)
    if phone is None or not (phone.player_id or phone.asks_for_id or phone.was_declined):
        return redirect("play")
    night = phone.night
    form = WhoForm(request, night)
    if form.is_valid():
        with transaction.atomic():
            lock(night.group_id)
            joining.change_name(phone, form.chosen(), is_host=access.hosts(request, night.group))
        return redirect(night if phone.asks_for else "play")
    context = {"night": night, "form": form, "now": phone.player, **_names(night, phone)}
    return render(request, "games/phones/who.html", context)


def _names(night: Night, own: Phone | None = None) -> dict[str, list[Player]]:
    taken = set(night.phones.exclude(pk=own.pk if own else 0).values_list("player", flat=True))
    players = joining.likely_players(night)
    return {
        "free": [player for player in players if player.pk not in taken],
        "taken": [player for player in players if player.pk in taken],
    }
