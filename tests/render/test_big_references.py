"""The big table's reference images. SPIDER_NEW_REFERENCES=1 draws them again. Then look at them."""

import os

import pytest
from PIL import Image, ImageChops, ImageOps

from spider_device.buttons import Press
from spider_device.gallery import scenes
from tests.rigs.helpers import TESTS, any_board

WIDTH, HEIGHT, ACROSS = 720, 450, 3
# One scene for each kind of thing that is drawn.
IN_EVERY_THEME = ["middle", "review-mistake_1", "calendar"]
IN_THE_DARK = [*IN_EVERY_THEME, "lifted", "timeline-lines", "lesson-2", "options", "history", "win"]
MORE = ["stock", "tall-lifted", "column", "hint", "plan-end", "review", "review-mistake_3"]
MORE += ["thinking", "number", "lesson-1", "gap", "timeline", "review-step", "review-clumsy"]
WITH_A_CURSOR = ("middle", "lesson-2")
SCENES = {"green": IN_THE_DARK + MORE, "dark": IN_THE_DARK, "contrast": IN_EVERY_THEME}
# Four bits a colour keep the files small. A pixel may be one such step off, as rounding may differ
# between versions of Pillow.
BITS, STEP = 4, 16


def picture(name, theme):
    app = scenes.stage(name, any_board(f"desktop {WIDTH}x{HEIGHT}"), "en")
    app.keeper.set_option("theme", theme)
    if name in WITH_A_CURSOR:
        for button in ("right", "left"):
            app.handle(Press(button))
    return ImageOps.posterize(app.frame(), BITS)


def box_of(index):
    row, column = divmod(index, ACROSS)
    return column * WIDTH, row * HEIGHT, (column + 1) * WIDTH, (row + 1) * HEIGHT


@pytest.mark.parametrize("theme", SCENES)
def test_reference_images(theme):
    path, names = TESTS / "references" / f"desktop-{theme}.png", SCENES[theme]
    pictures = [picture(name, theme) for name in names]
    if os.environ.get("SPIDER_NEW_REFERENCES"):
        sheet = Image.new("RGB", (ACROSS * WIDTH, box_of(len(names) - 1)[3]))
        for index, drawn in enumerate(pictures):
            sheet.paste(drawn, box_of(index))
        sheet.save(path, optimize=True)
    reference = Image.open(path).convert("RGB")

    def differs(index):
        difference = ImageChops.difference(pictures[index], reference.crop(box_of(index)))
        return max(most for _, most in difference.getextrema()) > STEP

    changed = [name for index, name in enumerate(names) if differs(index)]
    assert not changed, f"{changed} have changed; if that is meant, set SPIDER_NEW_REFERENCES=1"
