"""Reads the pictures of text pages, and writes WebP and GIF."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO

from PIL import Image, ImageOps

from engine.core.errors import InputError
from engine.core.language import _
from engine.slides.attachment import Attachment, Pixels

MOST_BYTES, MOST_PIXELS = 50_000_000, 60_000_000
_KEPT = (3840, 2160)  # no display shows more
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_FRAME_MS, _FIRST_MS, _LAST_MS = 120, 700, 2500


@contextmanager
def _opened(file: Attachment) -> Iterator[Image.Image]:
    large = _("{file} has more than {most:,} million pixels. Use a smaller copy.")
    large = large.format(file=file.name, most=MOST_PIXELS // 10**6)
    try:
        with Image.open(BytesIO(file.content), formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise InputError(large)
            yield image
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise InputError(large) from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        said = _("{file} is damaged, or is no PNG, JPEG, GIF, WebP or BMP picture. Save it as one.")
        raise InputError(said.format(file=file.name)) from error


def _on_white(image: Image.Image) -> Image.Image:
    """A figure with a clear ground is nearly always drawn in dark ink."""
    if image.mode.startswith("I"):  # sixteen bits of grey, which `convert` would clip
        image = image.point(lambda level: level / 256).convert("L")
    ground = Image.new("RGB", image.size, "white")
    ground.paste(clear := image.convert("RGBA"), mask=clear)
    return ground


def as_kept(file: Attachment) -> Attachment:
    """Upright, no larger than a display, and without what a camera notes, such as its place."""
    with _opened(file) as image:
        kind, content = "JPEG" if image.format in ("JPEG", "MPO") else "PNG", BytesIO()
        upright = _on_white(ImageOps.exif_transpose(image))
        upright.thumbnail(_KEPT)
        upright.save(content, kind, quality=92)
    return Attachment(file.name, content.getvalue())


def fitted(file: Attachment, width: int, height: int) -> Pixels:
    with _opened(file) as image:
        factor = min(width / image.width, height / image.height)
        size = (max(1, round(image.width * factor)), max(1, round(image.height * factor)))
        return Pixels(*size, _on_white(image).resize(size, Image.Resampling.LANCZOS).tobytes())


def _image(pixels: Pixels) -> Image.Image:
    return Image.frombytes("RGB", pixels[:2], pixels.rgb)


def webp_of(pixels: Pixels) -> bytes:
    _image(pixels).save(content := BytesIO(), "WEBP", quality=88, method=2)
    return content.getvalue()


def gif_of(frames: Sequence[Pixels]) -> bytes:
    """All share one palette, so that what stands still does not flicker, and is stored once."""
    first, middle, last = (frames[index] for index in (0, len(frames) // 2, -1))
    sample = Pixels(first.width, 3 * first.height, first.rgb + middle.rgb + last.rgb)
    palette = _image(sample).quantize(255, Image.Quantize.MEDIANCUT)
    # Pillow matches colours roughly, and a ground that is nearly white would show on a slide.
    palette.putpalette([255 if level > 248 else level for level in palette.getpalette() or ()])
    images = [_image(each).quantize(palette=palette, dither=Image.Dither.NONE) for each in frames]
    lasting = [_FRAME_MS] * len(frames)
    lasting[0], lasting[-1] = _FIRST_MS, _LAST_MS
    content = BytesIO()
    images[0].save(
        content,
        "GIF",
        save_all=True,
        append_images=images[1:],
        duration=lasting,
        loop=0,
        optimize=True,
    )
    return content.getvalue()
