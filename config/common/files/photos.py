"""An uploaded photo becomes an upright, smaller one that holds nothing but its pixels."""

import hashlib
import io
import warnings
from typing import NamedTuple

from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from . import limits
from .limits import BadFileError

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
LONGEST_SIDE = 1280
THUMBNAIL_SIDE = 240


class Photo(NamedTuple):
    source: str
    full: bytes
    thumbnail: bytes


def read_photo(content: bytes) -> Photo:
    limits.check_size(len(content), limits.PHOTO_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(content), formats=FORMATS)
            if opened.width * opened.height > limits.PHOTO_PIXELS:
                raise Image.DecompressionBombError
            opened.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(opened)
            picture = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    except Image.DecompressionBombError as error:
        message = _("The picture has more than %(count)s megapixels.")
        raise BadFileError(message % {"count": limits.PHOTO_PIXELS // 10**6}) from error
    except (OSError, ValueError, SyntaxError) as error:
        raise BadFileError(_("This is not a whole JPEG, PNG, WebP or GIF picture.")) from error
    picture.info.clear()
    sizes = [_resized(picture, side) for side in (LONGEST_SIDE, THUMBNAIL_SIDE)]
    return Photo(hashlib.sha256(content).hexdigest(), *sizes)


def _resized(picture: Image.Image, side: int) -> bytes:
    picture.thumbnail((side, side))
    return as_webp(picture)


def as_webp(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "WEBP", quality=82, method=2)
    return file.getvalue()
