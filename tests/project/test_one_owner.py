"""Only the keeper changes the player's record.

The record's types are immutable, and import-linter lets only the app reach the keeper. That leaves
the engine's `Game`, which is what this looks for. The random presses check it at run time too.
"""

import ast

import pytest

from tests.rigs.helpers import ROOT

PACKAGE = ROOT / "spider_device"
CHANGES_A_GAME = {"play", "undo", "redo", "restart"}
# The keeper, and things with a method of the same name that changes no game.
HARMLESS = (
    "keeper",
    "controls",
    "table",
    "Table",
    "before",
    "self",
    "loop",
    "sounding",
    "speaker",
    "clip",
)
# Each has a game that is not the record's.
OWN_GAME = {"ui/practice.py", "cli/coach.py"}


def offences(source):
    """The code that may change a game, reach the keeper, or branch on a screen's name."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute):
            plays = node.attr in CHANGES_A_GAME and not ast.unparse(node.value).endswith(HARMLESS)
            is_set = isinstance(node.ctx, ast.Store)
            if plays or (is_set and node.attr in ("seconds", "player")):
                yield ast.unparse(node)
        elif isinstance(node, ast.Compare | ast.Match):
            subject = node.left if isinstance(node, ast.Compare) else node.subject
            if ast.unparse(subject).endswith("screen.name"):
                yield ast.unparse(subject)


def test_nothing_but_the_keeper_changes_the_game_and_nothing_branches_on_a_screens_name():
    found = {
        (name, offence)
        for folder in ("ui", "app", "simulator", "render", "cli", "storage")
        for path in (PACKAGE / folder).rglob("[!.]*.py")
        if (name := path.relative_to(PACKAGE).as_posix()) not in OWN_GAME
        for offence in offences(path.read_text(encoding="utf-8"))
        if offence not in ("self.player", "self.seconds", "scene.seconds")
    }
    assert found == set()


@pytest.mark.parametrize(
    "source",
    [
        "session.game.restart()",
        "action = self._played.game.undo",
        "g = session.game; g.play(move)",
        "session.game.seconds += 5",
        "app.keeper.player = other",
        "if app.session.screen.name == 'number': pass",
    ],
)
def test_the_check_notices(source):
    assert len(list(offences(source))) == 1
