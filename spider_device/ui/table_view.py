"""The table as it is shown, and what its footer says the buttons do."""

from spider_device.text import clock
from spider_device.ui.controls import Controls
from spider_device.ui.session import Session
from spider_device.ui.views import STOCK, Fit, Footer, Key, TableView


def table_view(session: Session, controls: Controls, footer: Footer) -> TableView:
    game, text, options = controls.game, session.text, session.player.options
    minutes = text("table.minutes", n=int(game.seconds) // 60)
    return TableView(
        table=game.table,
        cursor=controls.cursor,
        lifted=controls.lifted,
        targets=tuple(move.target for move in controls.moves),
        score=text("table.points", n=game.score(options.scoring)) * options.figures,
        moves=text("game.moves", n=len(game.moves)),
        time=(minutes if session.device.eink else clock(game.seconds)) * options.figures,
        footer=footer,
        status=session.status,
    )


def table_footer(session: Session) -> Footer:
    controls, pad, key = session.controls, session.pad, session.key
    if controls.viewing:
        return session.footer(key("back", "close"))
    if controls.lifted:
        keys = [key("select", "put"), key("back", "put_back")]
        if controls.chooses_count and pad.has_arrows:
            keys.append(Key("↑↓", session.text("key.count"), button="count"))
        elif controls.chooses_count:
            keys.insert(1, key("select", "count", hold=True))
        return session.footer(*keys)
    finish = session.findings.can_finish(controls.table)
    menu = "finish" if finish else "menu"
    keys = [key("select", "deal" if controls.column == STOCK else "lift")]
    if "hint" not in pad and not finish:
        keys.append(key("select", "hint", hold=True, spare=3))
    if pad.has_arrows and session.player.options.quick and controls.column != STOCK:
        keys.append(key("down", "quick", spare=4))
    keys.append(key("back", "undo"))
    if "menu" not in pad:
        keys.append(key("back", menu, hold=True))
    if "deal" in pad and session.game.table.stock and controls.column != STOCK:
        keys.append(key("deal", "deal", spare=1))
    if "hint" in pad:
        keys.append(key("hint", "hint", spare=2))
    if "menu" in pad:
        keys.append(key("menu", menu))
    if (tall := controls.tall_column) is not None:
        # The inside of a folded run can be told from its ends.
        spare = 0 if controls.fit(tall) is Fit.CUT else 5
        keys.append(
            key("up" if pad.has_arrows else "left", "view", hold=not pad.has_arrows, spare=spare)
        )
    return session.footer(*keys)
