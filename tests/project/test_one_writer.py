"""Each piece of the interface's state has one writer: the object that holds it."""

import ast

import pytest

from spider_device.engine import Move
from tests.rigs.helpers import ROOT, Handheld

PACKAGE = ROOT / "spider_device"
CONTROLS = ("column", "cursor", "lifted", "viewing", "game")
CHANGES_A_CONTAINER = {"append", "clear", "extend", "insert", "pop", "remove", "sort", "update"}


def writes_to_others(source):
    """The fields that this code sets, deletes or changes in place, except those of `self`."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Subscript(value=field, ctx=ast.Store() | ast.Del()):
                pass
            case ast.Attribute(ctx=ast.Store() | ast.Del()):
                field = node
            case ast.Call(func=ast.Attribute(value=field, attr=name)) if (
                name in CHANGES_A_CONTAINER
            ):
                pass
            case _:
                continue
        if isinstance(field, ast.Attribute) and ast.unparse(field.value) != "self":
            yield ast.unparse(field)


def writes_in(folder):
    return {
        (path.relative_to(PACKAGE).as_posix(), field)
        for path in folder.rglob("[!.]*.py")
        for field in writes_to_others(path.read_text(encoding="utf-8"))
    }


def test_nothing_in_ui_writes_to_a_field_of_another_object():
    assert writes_in(PACKAGE / "ui") == set()


def test_nothing_writes_to_a_field_of_the_controls_or_of_a_screen():
    owners = {(path, field.split(".")[-2]) for path, field in writes_in(PACKAGE)}
    assert [each for each in owners if each[1] in ("controls", "hand", "screen", "menu")] == []


@pytest.mark.parametrize("field", CONTROLS)
def test_the_controls_are_read_only(field):
    controls = Handheld().session.controls
    controls.point_at(Move(0, 1, 1))
    with pytest.raises(AttributeError):
        setattr(controls, field, getattr(controls, field))


@pytest.mark.parametrize(
    ("source", "fields"),
    [
        ("controls.lifted, self.x = None, 1", ["controls.lifted"]),
        ("self.session.findings.line[table] = move", ["self.session.findings.line"]),
        ("del session.screens[1:]", ["session.screens"]),
        ("session.screens.pop()", ["session.screens"]),
        ("menu.page += 1", ["menu.page"]),
        ("self.shown.append(hint); self.counts[key] += 1; keys[1] = key", []),
    ],
)
def test_the_check_notices(source, fields):
    assert list(writes_to_others(source)) == fields
