"""Refuses a picture that would be too costly to decode, from what its header says."""

import re

from django.utils.translation import gettext as _
from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from . import limits
from .limits import BadFileError

# The start of a pass over a JPEG. Its last byte is the number of channels in that pass.
JPEG_PASS = re.compile(rb"\xff\xda\x00[\x08\x0a\x0c\x0e]([\x01-\x04])")


def check(opened: Image.Image, content: bytes) -> None:
    if max(opened.size) > limits.PHOTO_SIDE:
        message = _("The picture is more than %(count)s pixels wide or high.")
        raise BadFileError(message % {"count": limits.PHOTO_SIDE})
    if opened.width * opened.height > (most := _most_pixels(opened, content)):
        raise too_many_pixels(most)


def _most_pixels(opened: Image.Image, content: bytes) -> int:
    if isinstance(opened, JpegImageFile):
        return _most_jpeg_pixels(opened, content)
    if opened.format == "WEBP":
        return limits.WEBP_PIXELS
    if opened.format == "HEIF":
        kind = opened.info.get("bit_depth"), opened.info.get("chroma", 420)
        as_from_a_phone = kind == (8, 420) and not opened.has_transparency_data
        return limits.HEIC_PIXELS if as_from_a_phone else limits.DEEP_HEIC_PIXELS
    return limits.PHOTO_PIXELS


def _most_jpeg_pixels(opened: JpegImageFile, content: bytes) -> int:
    """A JPEG in one pass is shrunk as it is decoded. One in several is held whole."""
    in_passes = bool(opened.info.get("progressive"))
    for number, found in enumerate(JPEG_PASS.finditer(content), 1):
        # A pass can be a few bytes long, and still visit every pixel.
        if number > limits.JPEG_PASSES:
            raise not_a_picture()
        in_passes |= found[1][0] < len(opened.layer)
    samples = [across * down for _id, across, down, _table in opened.layer]
    if not in_passes or sum(samples) <= 2 * max(samples, default=0):
        return limits.PHOTO_PIXELS
    return limits.PROGRESSIVE_PIXELS


def too_many_pixels(most: int) -> BadFileError:
    message = _("The picture has more than %(count)s megapixels.")
    return BadFileError(message % {"count": most // 10**6})


def not_a_picture() -> BadFileError:
    return BadFileError(_("This is not a whole JPEG, PNG, WebP, GIF or HEIC picture."))
