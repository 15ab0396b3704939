"""The keys of a profile or a config file, laid over a board."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from spider_device.boards import values
from spider_device.boards.board import DRIVERS, Board, Gauge
from spider_device.buttons import BUTTONS
from spider_device.errors import UserError, nearest, quote
from spider_device.files import UNREADABLE

_DAY = 86_400
WIRES = ("dc", "reset", "backlight", "busy", "power")
SECTIONS: dict[str, dict[str, values.Reader]] = {
    "": {"title": values.line},
    "display": {
        "driver": values.one_of(DRIVERS),
        "width": values.whole(100, 480),
        "height": values.whole(100, 480),
        "width_mm": values.millimetres,
        "height_mm": values.millimetres,
        "mounted": values.degrees,
        "rotate": values.degrees,
        "rotate_pad": values.switch,
        "x_offset": values.whole(0, 220),
        "y_offset": values.whole(0, 220),
        "invert": values.switch,
        "colour_order": values.one_of(("rgb", "bgr")),
        "backlight_active_low": values.switch,
        "motion": values.switch,
        "reset_hold": values.seconds(0.001, 2),
        "reset_wait": values.seconds(0.005, 2),
        "full_refresh_after": values.whole(1, 1000),
        "fast_refresh": values.switch,
        "busy_timeout": values.seconds(0.1, 20),
    },
    "spi": {
        "port": values.whole(0, 1),
        "device": values.whole(0, 2),
        "speed": values.hertz,
        "mode": values.whole(0, 3),
    },
    "pins": {**dict.fromkeys(WIRES, values.optional_pin), "keep_high": values.pins},
    "stick": {"click": values.optional_pin},
    "buttons": dict.fromkeys(BUTTONS, values.pins),
    "power": {
        "dim_after": values.seconds(0, _DAY),
        "sleep_after": values.seconds(0, _DAY, usable=5),
        "deep_sleep_after": values.seconds(0.1, 600),
        "off_after": values.seconds(0, _DAY, usable=60),
        "battery": values.one_of(Gauge),
        "battery_address": values.i2c_address,
    },
}
_OTHER_SPELLINGS = {"color_order": "colour_order", "rotation": "rotate", "rst": "reset"}


def full_key(field: str) -> str:
    section = next(name for name, keys in SECTIONS.items() if field in keys)
    return f"{section}.{field}".lstrip(".")


def entries(table: Mapping[str, Any], source: str) -> dict[str, object]:
    """A file's values by "section.key", in our spelling."""
    found: dict[str, object] = {}
    for key, value in _flatten(table):
        if key in found:
            raise UserError(f"{source}: {_shown(key)} is set twice; remove one")
        found[key] = value
    return found


def apply(board: Board, found: Mapping[str, object], source: str) -> Board:
    changes: dict[str, Any] = {
        name: dict(getattr(board, name)) for name in ("buttons", "labels", "startup")
    }
    for key, value in found.items():
        section, _, name = key.rpartition(".")
        said = f"{source}: {_shown(key)} is {quote(value)}"
        if UNREADABLE in f"{key}{value}":
            raise UserError(f"{said}, with a letter that can't be read; save the file as UTF-8")
        try:
            if section == "labels":
                changes["labels"][values.pin(name)] = values.label(value)
            elif section == "startup":
                changes["startup"][values.command(name)] = values.command_data(value)
            elif name in SECTIONS.get(section, {}):
                into = changes["buttons"] if section == "buttons" else changes
                into[name] = SECTIONS[section][name](value)
            elif key != "board":
                raise UserError(f"{source}: unknown key {_shown(key)}; {_advice(section, name)}")
        except values.BadValue as error:
            raise UserError(f"{said}; {error}") from None
        except values.Doubtful as doubt:
            changes[name] = doubt.taken
            changes["warnings"] = (*changes.get("warnings", ()), f"{said}; {doubt}")
    changes["buttons"] = {name: pins for name, pins in changes["buttons"].items() if pins}
    return board._replace(**changes)


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for typed, value in table.items():
        name = re.sub(r"[\s-]+", "_", typed.strip().lower())
        key = prefix + _OTHER_SPELLINGS.get(name, name)
        if isinstance(value, dict) and not prefix:
            yield from _flatten(value, key + ".")
        else:
            yield key, value


def _shown(key: str) -> str:
    return key if key.isprintable() and len(key) < 40 else quote(key)


def _advice(section: str, name: str) -> str:
    if name == "board" or (section, name) == ("board", "name"):
        return 'write board = "NAME" at the top, before any [section]'
    homes = {key: home for home, keys in SECTIONS.items() for key in keys}
    near = nearest(name, SECTIONS.get(section, homes) if section and name not in homes else homes)
    if not section and nearest(name, [near, "board"]) == "board":
        return "did you mean board?"
    if section not in SECTIONS and nearest(section, [*SECTIONS, "labels"]) == "labels":
        return "did you mean [labels]?"
    return f"did you mean {near} under [{homes[near]}]?" if homes[near] else f"did you mean {near}?"
