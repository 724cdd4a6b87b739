"""The administrator names the site and gives it a logo."""

from hashlib import sha256
from io import BytesIO
from typing import IO

from django.db import transaction

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.models import Tournament
from tournaments.models.revisions import raise_revisions
from tournaments.models.site import Site

PICTURE_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")  # not SVG, which can hold a script
MOST_MEGABYTES = 5
MOST_MEGAPIXELS = 25
LOGO_SIZE = (400, 400)


@transaction.atomic
def change_site(*, logo: bytes | None = None, **fields: str) -> None:
    """`logo` comes from `logo_from`. An empty one removes the logo, and None keeps it."""
    changes: dict[str, str | bytes] = {**fields}
    if logo is not None:
        changes |= {"logo": logo, "logo_digest": sha256(logo).hexdigest()[:16] if logo else ""}
    Site.objects.update_or_create(pk=Site.ONLY, defaults=changes)
    raise_revisions(Tournament.objects.all())  # Every kept page shows the name and the logo.


def logo_from(picture: IO[bytes]) -> bytes:
    """A small PNG that is drawn anew from the pixels, so that nothing else in the file reaches a visitor."""
    from PIL import Image, ImageOps  # slow to import, and few requests need it

    too_large = Message(
        "The picture is too large. The most is %(megabytes)d MB and %(megapixels)d megapixels.",
        megabytes=MOST_MEGABYTES,
        megapixels=MOST_MEGAPIXELS,
    )
    data = picture.read(MOST_MEGABYTES * 2**20 + 1)
    if len(data) > MOST_MEGABYTES * 2**20:
        raise Refused(too_large)
    try:
        with Image.open(BytesIO(data), formats=PICTURE_FORMATS) as opened:
            if opened.width * opened.height > MOST_MEGAPIXELS * 10**6:
                raise Refused(too_large)
            logo = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refused(too_large) from None
    except (OSError, SyntaxError, ValueError):
        raise Refused(Message("That is not a whole PNG, JPEG, WebP or GIF picture. Save the logo as a PNG.")) from None
    logo.thumbnail(LOGO_SIZE)
    logo.info.clear()
    png = BytesIO()
    logo.save(png, "PNG")
    return png.getvalue()
