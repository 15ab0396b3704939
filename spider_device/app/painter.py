"""Which renderer a board has, and which views it is given."""

from typing import TYPE_CHECKING, Any, Protocol

from PIL import Image

from spider_device.boards.board import Board
from spider_device.engine import Table
from spider_device.render.canvas import Place
from spider_device.render.renderer import Renderer
from spider_device.ui.session import Session
from spider_device.ui.views import DesktopView, Fit, Style, View

if TYPE_CHECKING:
    from spider_device.render.film import Part, ShownTurn


class Painter(Protocol):
    """What the app needs of a renderer. Each takes the kind of view that `view_of` gives it."""

    menu_rows: int
    frame_seconds: float
    clipped: list[str]

    def draw(self, view: Any, style: Style = ...) -> Image.Image: ...

    def places(self, view: Any) -> list[Place]: ...

    def fit(self, table: Table, column: int, /) -> Fit: ...

    def motion(self, turn: "ShownTurn", view: Any, style: Style) -> "list[Part]": ...


def painter_for(board: Board) -> Painter:
    if not board.is_desktop:
        return Renderer(*board.size, board.eink, board.pixel_mm, for_a_finger=board.has_touch)
    # Here, so that a handheld never loads the big table's art.
    from spider_device.render.big.renderer import BigRenderer

    return BigRenderer(*board.size)


def view_of(session: Session) -> View | DesktopView:
    """All that there is to draw."""
    if session.by_finger:
        from spider_device.ui.finger_keys import with_finger_keys

        return with_finger_keys(session)
    if not session.device.is_desktop:
        return session.screen.view()
    from spider_device.ui.desktop import desktop_view

    return desktop_view(session)
