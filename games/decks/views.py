from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from players.access import account

from . import drawings
from .models import Image, PictureDeck

A_DAY = 24 * 60 * 60


def picture_image(request: HttpRequest, image: UUID, size: str) -> HttpResponse:
    decks = PictureDeck.objects.visible_to(account(request))
    images = Image.objects.filter(uuid=image, pictures__deck__in=decks)
    content = images.values_list(size, flat=True).first() if size in ("full", "thumbnail") else None
    return picture_response(content)


def drawing(request: HttpRequest, code: str, size: str) -> HttpResponse:
    known = size in drawings.SIDES and drawings.exists(code)
    return picture_response(drawings.in_colour(code, size) if known else None)


def picture_response(content: bytes | memoryview | None, *, lasting: bool = True) -> HttpResponse:
    if content is None:
        raise Http404
    response = HttpResponse(bytes(content), content_type="image/webp")
    if lasting:
        patch_cache_control(response, private=True, max_age=A_DAY)
    return response
