"""An easel paints only what has changed, and always gives what painting afresh would."""

import random

from PIL import Image, ImageChops

from spider_device.plane import Box
from spider_device.render.easel import Easel, Layer, Picture, flattened

SIZE = (600, 400)
GROUND = Picture(Image.linear_gradient("L").resize(SIZE).convert("RGB"))
DIM = Layer(Box(0, 0, *SIZE), None)
GLASS = [Image.new("RGBA", (60, 80), (80 * n, 200, 0, 120)) for n in range(4)]


def any_layer(chance):
    box = Box(chance.randrange(-70, 620), chance.randrange(-90, 420), 60, chance.choice([30, 80]))
    return Layer(box, (9, 9, 200)) if chance.random() < 0.3 else Layer.of(chance.choice(GLASS), box)


def changed_somewhat(layers, chance):
    kept = [layer for layer in layers if chance.random() < 0.9]
    dims = DIM not in layers and chance.random() < 0.1
    kept.insert(chance.randint(0, len(kept)), DIM if dims else any_layer(chance))
    return kept


def test_two_easels_give_the_right_picture_and_name_all_that_changed():
    chance, back, front = random.Random(1), Easel(), Easel()
    lying, flying, window = [], [], Image.new("RGB", SIZE)
    for step in range(120):
        if step % 3 == 0:
            lying = changed_somewhat(lying, chance)
            still = back.show(GROUND, lying)
        if step % 30 == 0:
            # The front easel never sees the picture before this one.
            still = back.show(GROUND, lying := changed_somewhat(lying, chance))
        if step % 9 == 1:
            picture = front.add(more := [Layer.of(GLASS[0], Box(step, 9, 60, 80))])
            flying = flying + more
        else:
            flying = changed_somewhat(flying, chance)
            picture = front.show(still, flying)
        for box in front.take_changes():
            window.paste(picture.image.crop((box.x, box.y, box.right, box.bottom)), box[:2])
        due = flattened(GROUND.image, lying + flying)
        assert ImageChops.difference(window, due).getbbox() is None, step


def test_only_what_moves_is_painted_and_boxes_that_overlap_are_painted_as_one():
    easel, stays = Easel(), Layer.of(GLASS[0], Box(300, 0, 60, 80))

    def changed_by(x):
        return sorted(easel.show(GROUND, [stays, Layer.of(GLASS[1], Box(x, 9, 60, 80))]).changed)

    assert changed_by(0) == [Box(0, 0, *SIZE)]
    assert changed_by(0) == []
    assert changed_by(10) == [Box(0, 9, 70, 80)]
    assert changed_by(200) == [Box(10, 9, 60, 80), Box(200, 9, 60, 80)]


def test_a_small_picture_is_never_painted_on_once_it_is_given_out():
    easel, ground = Easel(), Picture(Image.new("L", (128, 128)))
    first = easel.show(ground, ()).image
    easel.add([Layer.of(Image.new("L", (2, 2), 9), Box(0, 0, 2, 2))])
    assert easel.show(
        ground, [Layer.of(Image.new("L", (2, 2), 7), Box(5, 5, 2, 2))]
    ).image.getbbox()
    assert first.getbbox() is None
