"""The pictures that `script` writes."""

import os
from pathlib import Path

from PIL import Image

from spider_device.errors import UserError


def check_writable(name: str) -> None:
    """Raise UserError if a file can't be written. Ask before playing, so that no move is lost."""
    path = Path(name)
    if path.exists():
        is_writable = not path.is_dir() and os.access(path, os.W_OK)
    else:
        is_writable = path.parent.is_dir() and os.access(path.parent, os.W_OK)
    if not is_writable:
        raise UserError(f"can't write {name}; name a file in a folder that exists and is yours")


def save_png(frame: Image.Image, name: str) -> None:
    try:
        (frame.convert("RGB") if frame.mode == "P" else frame).save(name, "PNG")
    except OSError as error:
        raise UserError(f"can't write {name}: {error.strerror}; choose another place") from None
