"""What the first frame does without. `spider-device bench startup` times it."""

import subprocess
import sys

from tests.rigs.helpers import environment

PROGRAM = """
import sys
from spider_device.app.app import App
from spider_device.boards.config import load_board
from spider_device.buttons import Press
from spider_device.displays.virtual import VirtualDisplay

def ours():
    return {name for name in sys.modules if name.startswith("spider_device.")}

app = App(load_board("gamepi20"), VirtualDisplay())
app.show_first_frame()
print(*ours())
app.run_in_real_time(lambda: None)
ready = ours()
for button in ("deal", "back", "menu"):
    app.handle(Press(button))
    app.show_first_frame()
print(app.session.screen.name, *ours() - ready, *(name for name in ready if ".big" in name))
"""


def test_the_first_frame_needs_no_search_and_no_menu_and_no_press_waits_for_them():
    output = subprocess.check_output([sys.executable, "-c", PROGRAM], env=environment(), text=True)
    at_first, later = (line.split() for line in output.splitlines())
    screens = {name for name in at_first if name.startswith("spider_device.ui.screens.")}
    assert {name.rpartition(".")[2] for name in screens} == {"table", "coach", "hints"}
    assert not [name for name in at_first if name.endswith((".jobs", ".core", ".lessons"))]
    assert later == ["menu"]
