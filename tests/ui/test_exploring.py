"""Going through a review move by move, on a short game whose review the tests make up."""

from functools import partial

import pytest

from spider_device.buttons import Press
from spider_device.coach.grading import Grade
from spider_device.coach.idle import Idle
from spider_device.coach.jobs import Advice, Advise, JudgeTurn
from spider_device.coach.plans import Hint, Reason
from spider_device.coach.replies import Answered, BrokeOff
from spider_device.coach.review import Moment, Review
from spider_device.coach.sight import UNSEEN, look_at
from spider_device.coach.skills import Kind, Skill
from spider_device.coach.verdicts import Verdict
from spider_device.coach.why import Fault, Gain, Why
from spider_device.engine import DEAL, Game, Move
from spider_device.gallery import scenes
from spider_device.render.graph import with_a_sign
from spider_device.ui.desktop import desktop_view
from spider_device.ui.events import Choose, Hover, Scroll, Seek, Send, Shortcut
from spider_device.ui.screens.coach import pages
from spider_device.ui.screens.coach import review as review_screen
from spider_device.ui.screens.coach.review import ReviewScreen
from spider_device.ui.screens.coach.summary import graph
from spider_device.ui.session import Push
from spider_device.ui.views import Arrow, Spot
from tests.app.test_finger import Touched
from tests.rigs.helpers import any_board, case, game, middle
from tests.ui.reader import DESKTOP, EINK, FOUR, NINE, ROW, Reader, choices

pytestmark = pytest.mark.usefixtures("asked")
LINE = (Move(0, 1, 3), Move(6, 2, 1), Move(1, 4, 3), Move(7, 0, 1), Move(3, 5, 1), DEAL)
BETTER, OTHER, QUEEN = Move(0, 4, 3), Move(0, 3, 1), Move(7, 2, 1)
MIXED = Why(LINE[0], (BETTER,), Fault.MIXED, Gain.JOINS)
EARLY = Why(DEAL, (Move(5, 3, 1),), Fault.DEALT, Gain.FREES)
FOUND = Review(
    chances=(0.5, 0.4, 0.6, 0.6, 0.6, 0.58, 0.1),
    mistakes=(Moment(6, 0.58, 0.3, EARLY), Moment(1, 0.5, 0.4, MIXED)),
    bad_luck=(Moment(6, 0.3, 0.1),),
    accuracy=72,
    verdicts=(Grade.MISTAKE, Grade.BEST, Grade.IDLE, Grade.GOOD, Grade.SLIP, Grade.BLUNDER),
    skills={Kind.SUIT: Skill(4, 1)},
)
ONLY_SLIPS = Review(FOUND.chances, verdicts=(Grade.BEST, Grade.SLIP, Grade.IDLE) * 2)


def reviewed(board=NINE, found=FOUND, start=choices, player=Reader):
    reader = player(board=board, game=start())
    reader.play(*LINE[: len(found.verdicts)])
    reader.app.carry_out([Push(ReviewScreen), Send(Answered(found))])
    reader.app.present()
    return reader


def stepping(board=NINE, found=FOUND):
    return reviewed(board, found).after("choose:moves")


def trying(board=NINE):
    return stepping(board).after("choose:try")


def where(reader):
    """The number of the move that is shown on the table."""
    return reader.view.heading.move.removeprefix("Move ")


def walk(reader, keys):
    return [where(reader.after(key)) for key in keys.split()]


def point_of(reader, turn):
    """A pixel low on the graph that belongs to this turn."""
    box = next(p.box for p in reader.app.places() if repr(p.target) == repr(Seek(turn)))
    return box.x + 2, box.bottom - 5


def place_of(reader, target):
    return middle(next(p.box for p in reader.app.places() if repr(p.target) == repr(target)))


def test_an_idle_move_says_why_it_is_not_rated():
    pages = (stepping(found=FOUND._replace(idle=((3, reason),))) for reason in Idle)
    remarks = [reader.after("right right").view.remark for reader in pages]
    assert "➔7♠ on 8♠ is not rated. It was the only move." in remarks
    assert len(set(remarks)) == len(Idle)


def test_a_slip_with_no_reason_of_its_own_says_which_skill_it_missed():
    reader = stepping(found=FOUND._replace(misses=((5, Kind.COLUMN),))).after("right " * 4)
    assert reader.view.remark.endswith("was a slip. The empty column could have waited.")


@pytest.mark.parametrize("board", [NINE, FOUR, EINK, DESKTOP])
def test_every_move_is_shown_on_its_table_with_its_verdict(board):
    reader, remarks = stepping(board), []
    for table, move in zip(reader.game.tables, LINE, strict=False):
        assert (reader.view.table, reader.view.arrows[0].move) == (table, move)
        remarks.append((reader.view.remark, reader.view.arrows[0].is_good))
        reader.after("right")
    assert remarks[1:5] == [
        ("➔Q♣ on K♥ was the best move.", True),
        ("➔7♠ on 8♠ is not rated.", True),
        ("➔Q♣ on K♦ was a good move.", True),
        ("⇢6♦ to the empty column was a slip.", False),
    ]
    assert [remarks[at][0].split(":")[0] for at in (0, 5)] == ["Mistake", "Blunder"]
    assert (reader.view.table, where(reader), reader.view.arrows) == (
        reader.game.table,
        "The end",
        (),
    )
    assert reader.after("right").view.remark == "There are no more moves"
    assert reader.after("left " * 7).view.remark == "This is the start of the game"
    assert reader.after("back").name == "review"


def test_up_and_down_jump_between_the_mistakes_and_left_and_right_step():
    assert walk(stepping(), "right down left up up down") == ["2", "6", "5", "1", "6", "1"]


def test_with_four_buttons_a_long_press_changes_between_steps_and_jumps():
    reader = stepping(FOUR)
    assert "hold X Mistakes" in reader.footer
    keys = "right hold:select right right hold:select left"
    assert walk(reader, keys) == ["2", "6", "1", "6", "6", "5"]


def test_from_a_mistakes_row_the_menu_goes_on_move_by_move():
    reader = reviewed().after("choose:mistake_2")
    assert walk(reader, "right left") == ["6", "1"]
    assert walk(reader.after("select choose:moves"), "right") == ["2"]
    assert reader.after("back").name == "review"


def test_a_game_with_only_slips_counts_them_and_jumps_between_them():
    reader = reviewed(found=ONLY_SLIPS)
    assert (reader.selected, reader.rows["slips"]) == ("moves", "Slips: 2")
    assert reader.rows["no_mistake"] == "Slips, but no big mistakes"
    assert walk(reader, "choose:slips right right") == ["2", "5", "2"]
    assert walk(reader.after("back choose:moves"), "down down") == ["2", "5"]


def test_a_game_with_no_fault_has_none_to_jump_to():
    reader = stepping(found=Review(FOUND.chances, verdicts=(Grade.BEST,) * 6))
    assert reader.after("down").view.remark == "There is no mistake to go to"


def test_a_slip_is_looked_into_once_and_its_better_move_is_a_hint(asked):
    reader = stepping().tell(Seek(5))
    table, why = reader.game.tables[4], Why(LINE[4], (Move(4, 5, 4),), Fault.UNKNOWN, Gain.UNKNOWN)
    assert asked[-1] == JudgeTurn(look_at(table), (LINE[4],))
    assert not reader.after("left").is_searching
    reader.after("right").tell(Answered(Verdict(0.04, why)))
    count = len(asked)
    assert reader.after("left right").view.arrows[1] == Arrow(why.better[0], True)
    assert len(asked) == count
    reader.after("choose:again").play(why.better[0])
    assert reader.state["hinted"] == 1


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (Move(4, 5, 4), " ➔The coach plays 8♠ to the empty column."),
        (DEAL, " ➔The coach deals."),
        (LINE[4], ""),
    ],
)
def test_a_slip_with_no_reason_names_the_coachs_move(move, words, asked):
    reader = stepping().tell(Seek(5))
    verdict = reader.tell(Answered(Verdict(0.01))).view.remark
    assert asked[-1] == Advise(look_at(reader.game.tables[4]))
    reader.tell(Answered(Advice([Hint((move,), Reason.SORTS)], False)))
    view, count = reader.view, len(asked)
    assert (view.remark, Arrow(move, True) in view.arrows) == (verdict + words, bool(words))
    assert (reader.after("left right").view.remark, len(asked)) == (view.remark, count)
    reader.after("choose:again").play(move)
    assert reader.state["hinted"] == bool(words)


def test_the_verdict_on_a_good_move_of_ones_own_is_no_hint():
    reader = reviewed().tell(Seek(2)).after("choose:again")
    reader.play(LINE[1])
    assert (reader.state["turn"], reader.state["hinted"]) == (2, 0)


def test_the_skills_of_the_game_are_listed_and_open_their_tips():
    reader = reviewed().after("choose:skills")
    assert [row.value for row in reader.view.rows] == ["-", "1/4", "-", "-", "-", "-"]
    assert "suit" in reader.after("choose:suit").view.body
    assert "skills" not in reviewed(found=ONLY_SLIPS).rows


def test_a_mistake_that_costs_under_a_point_has_no_figure():
    found = FOUND._replace(mistakes=(Moment(1, 0.999, 0.996, MIXED),))
    reader = reviewed(found=found)
    assert reader.rows["mistake_1"] == "Mistake, move 1"
    assert reader.after("choose:mistake_1").view.heading == ("Move 1", "100%", "")


def test_every_mistake_of_a_clumsy_game_has_a_row_and_is_come_to():
    app = scenes.stage("review-clumsy", any_board("waveshare-1.44"), "en")
    turns = sorted(moment.turn for moment in app.session.screen.found.mistakes)
    assert f"mistake_{len(turns)}" in app.session.screen.row_keys and len(turns) > 20
    app.handle(Choose("moves"))
    seen = []
    for _ in turns:
        app.handle(Press("down"))
        seen.append(app.session.screen.view().heading.move)
    assert seen == [f"Move {turn}" for turn in turns]


def test_a_crowded_graph_keeps_the_signs_of_the_largest_and_the_chosen():
    found = Review(mistakes=tuple(Moment(turn, 0.9, turn / 100) for turn in range(1, 31)))
    drawn = graph(Game.numbered(1, 1), found)
    drawn = drawn._replace(chosen=drawn.markers[-1])
    assert [marker.turn for marker in with_a_sign(drawn, room=5)] == [1, 2, 30]


@pytest.mark.parametrize(
    ("board", "keys", "cursors"),
    [
        (NINE, "right down up left left", [3, 4, 3, 1, 1]),
        (FOUR, "right hold:select right hold:select left", [2, 2, 4, 4, 3]),
    ],
)
def test_a_point_on_the_graph_is_picked_with_the_buttons(board, keys, cursors):
    reader = reviewed(board).after("choose:graph")
    assert [reader.after(key).view.graph.cursor for key in keys.split()] == cursors
    assert where(reader.after("select")) == str(cursors[-1])
    assert reader.after("select choose:graph").view.graph.cursor == cursors[-1]
    assert where(reader.after("choose:move_4")) == "4"
    assert reader.after("back").name == "review"


@pytest.mark.parametrize("board", [NINE, "waveshare-1.44", "epaper-2.13", DESKTOP])
def test_a_click_on_the_graph_opens_that_move(board):
    for turn in range(1, 7):
        reader = reviewed(board)
        assert where(reader.after("tap:{},{}".format(*point_of(reader, turn)))) == str(turn)


@pytest.mark.parametrize("board", [NINE, DESKTOP])
def test_a_click_on_a_sign_opens_its_move_even_if_the_sign_is_pushed_aside(board):
    reader = reviewed(board, FOUND._replace(good_luck=(Moment(6, 0.1, 0.3),) * 2, bad_luck=()))
    signs = [place.box for place in reader.app.places() if repr(place.target) == repr(Seek(6))]
    assert signs[1].x < signs[-1].x
    assert where(reader.after(f"tap:{middle(signs[1])}")) == "6"


def test_a_finger_picks_a_point_and_steps_on_by_its_keys():
    touched = reviewed("pitft-2.8", player=Touched)
    # A screen that has filled in by itself takes no touch at first.
    touched.lift()
    touched.stroke(point_of(touched, 1), point_of(touched, 2), point_of(touched, 4))
    assert where(touched) == "4"
    for button, turn in (("left", "3"), ("down", "6"), ("right", "The end")):
        touched.stroke(touched.at(Press(button)))
        assert where(touched) == turn
    touched.stroke(touched.at(Press("select")))
    touched.stroke(touched.at(Choose("graph")))
    touched.stroke(point_of(touched, 5), point_of(touched, 2))
    assert touched.view.graph.cursor == 2
    touched.stroke(touched.at(Press("right")))
    touched.stroke(touched.at(Press("select")))
    assert where(touched) == "3"


def test_the_big_table_has_the_move_list_beside_it_which_the_mouse_moves_in():
    reader = stepping(DESKTOP)
    assert [row[:2] for row in desktop_view(reader.session).side.rows] == [
        ("1. 7♠→8♥", "Mistake"),
        ("2. Q♣→K♥", "Best"),
        ("3. 7♠→8♠", ""),
        ("4. Q♣→K♦", "Good"),
        ("5. 6♦→gap", "Slip"),
        ("6. Deal", "Blunder"),
        ("The end", ""),
    ]
    assert where(reader.after(f"tap:{place_of(reader, Choose('move_3'))}")) == "3"
    reader.app.handle(Hover("move_1"))
    assert where(reader.tell(Scroll(1))) == "4"
    side = desktop_view(reader.session).side
    assert (side.selected, side.graph.cursor, side.title) == (3, 4, "After move 4: 60%")
    x, y = point_of(reader, 4)
    assert where(reader.after(f"drag:{x},{y},5,300")) == "1", "a drag may stray off the graph"
    reader.app.handle(Shortcut("right_click"))
    assert reader.name == "review"


def test_the_highlight_beside_a_mistake_is_always_on_what_enter_acts_on():
    reader = reviewed(DESKTOP).after("choose:mistake_1")
    page, lit = reader.view, []
    for key in ("", "select", "down", "back"):
        shown = desktop_view(reader.after(key).session)
        assert (shown.table.arrows, shown.table.remark) == (page.arrows, page.remark)
        lit.append(shown.side.rows[shown.side.selected].key)
    assert lit == ["move_6", "plan", "try", "move_6"]
    assert reader.after("select select").name == "plan"


@pytest.mark.parametrize("way", ["choose:plan", "hint", "choose:try hint"])
def test_the_coachs_line_is_watched_from_any_position_and_is_a_hint(way, asked):
    reader = reviewed().tell(Seek(2)).after(way)
    assert (asked[-1], reader.view.remark) == (Advise(look_at(reader.game.tables[1])), "Thinking…")
    reader.tell(Answered(Advice([Hint((QUEEN,), Reason.FREES)], False)))
    assert reader.view.arrows == (Arrow(QUEEN, True),)
    assert "frees a column" in reader.after("select").view.remark
    reader.after("select back" if "try" in way else "select").after("choose:again").play(QUEEN)
    assert (reader.state["turn"], reader.state["hinted"]) == (2, 1)


@pytest.mark.parametrize(
    ("reply", "notice"),
    [
        (Answered(Advice([], True)), "The coach sees no useful move"),
        (BrokeOff(), "The search broke off: try again"),
    ],
)
def test_with_no_line_to_watch_it_says_why(reply, notice):
    reader = reviewed().tell(Seek(2)).after("choose:plan").tell(reply)
    assert (where(reader), reader.view.remark) == ("2", notice)


def test_ones_own_line_is_weighed_after_each_move_and_taken_back(asked):
    reader = trying()
    start, played = reader.game.start, reader.game.table
    assert reader.after("move:0,3,1").view.table.columns[3] == ("6D", "5S")
    assert reader.view.remark == "Thinking…"
    assert reader.tell(Answered(Verdict(0.01))).view.remark.startswith("So far, about as good")
    reader.after("move:7,2,1")
    assert asked[-1] == JudgeTurn(look_at(start), (OTHER, QUEEN))
    view = reader.tell(Answered(Verdict(0.12, MIXED._replace(played=OTHER)))).view
    assert view.heading == ("Your line", "-12%")
    assert view.remark.startswith("Your line is worse. Better: 7♠ on 8♠")
    assert reader.after("back").view.remark.startswith("So far") and not reader.is_searching
    assert reader.after("back").view.table == look_at(start).as_table(start.finished)
    assert (where(reader.after("back")), reader.game.table) == ("1", played)


@pytest.mark.parametrize(
    ("turn", "words"), [(1, "Better: 7♠ on 8♠"), (2, "about as good"), (5, "That is the slip")]
)
def test_the_games_own_move_keeps_the_reviews_verdict(turn, words):
    reader = reviewed().tell(Seek(turn)).after("choose:try move:{},{},{}".format(*LINE[turn - 1]))
    answer = Verdict(0) if turn != 2 else Verdict(0.1, MIXED)
    assert words in reader.tell(Answered(answer)).view.remark


@pytest.mark.parametrize("board", [NINE, FOUR])
def test_a_line_is_played_with_the_buttons_and_ends_at_a_card_that_stays_hidden(board):
    reader = trying(board).after("select select").tell(Answered(Verdict(0)))
    assert (reader.view.table.columns[0], reader.screen.hand) == ((UNSEEN,), None)
    assert reader.view.remark == "About as good as the coach's line. It ends here."
    assert reader.after("right").view.remark == "A line ends at new cards"
    reader.after("select choose:again").play(BETTER)
    assert reader.state["hinted"] == 1, "the coach has approved of it"


def test_a_column_that_is_spread_out_on_the_big_table_has_the_lines_table_behind_it():
    reader = trying(DESKTOP).after("up")
    shown = desktop_view(reader.session)
    assert (shown.dialog.table, shown.table.table) == (reader.game.start, reader.game.start)
    reader.app.handle(Shortcut("close"))
    assert (reader.name, desktop_view(reader.session).dialog) == ("own_line", None)


def test_a_card_that_is_dragged_on_any_page_begins_a_line(asked):
    reader = stepping(DESKTOP)
    card, onto = reader.places[0, 3], place_of(reader, Spot(3))
    assert reader.after(f"drag:{card},5,5").name == "moment"
    assert reader.after(f"drag:{card},{onto}").name == "own_line"
    assert asked[-1] == JudgeTurn(look_at(reader.game.start), (OTHER,))


def test_a_line_whose_search_breaks_off_loses_only_its_last_move():
    reader = trying().after("move:0,3,1").tell(Answered(Verdict(0))).after("move:7,2,1")
    columns = reader.tell(BrokeOff()).view.table.columns
    assert (columns[3], columns[7]) == (("6D", "5S"), ("QC",))


@pytest.mark.parametrize("keys", ["move:0,4,3", "move:0,5,1 deal", "move:0,4,3 back", "hint"])
def test_a_line_looks_the_same_and_asks_the_same_whatever_the_hidden_cards_are(keys, asked):
    def seen(hidden, stock):
        columns = (f"{hidden} | 7S 6S 5S", "8H", "KH", "6D", "8S", "", "QC", "QC", "AC", "AC")
        found = Review((0.5, 0.4), verdicts=(Grade.IDLE,))
        reader = reviewed(NINE, found, partial(game, *columns, stock=stock))
        reader.after(f"choose:moves choose:try {keys}")
        return reader.app.frame().tobytes(), asked[-1]

    first, *others = ROW.split()
    assert seen("KD", ROW) == seen(first, " ".join([*reversed(others), "KD"]))


def test_the_end_of_a_won_game_has_no_line_to_watch_or_try():
    reader = Reader(NINE, case("one-move-left"))
    table = reader.game.table
    reader.play(next(move for move in table.legal_moves() if table.play(move).won))
    reader.after("choose:review").tell(Answered(Review((1, 1), verdicts=(Grade.IDLE,))))
    assert reader.after("choose:moves right").view.remark == "The game is won."
    assert (reader.state["rows"], reader.screen.hand) == (["graph", "view", "look"], None)


def test_a_game_whose_review_is_kept_opens_whole_with_no_search(asked, monkeypatch):
    monkeypatch.setattr(review_screen, "stored_review", lambda *_: FOUND)
    reader = Reader(NINE, choices())
    reader.play(*LINE)
    assert (reader.open(ReviewScreen).selected, asked) == ("learn", [])
    assert where(reader.after("choose:mistake_1")) == "6"


@pytest.mark.parametrize(("board", "is_told"), [("waveshare-1.44", False), (DESKTOP, True)])
def test_a_panel_leaves_the_luck_out_after_a_long_reason(board, is_told, monkeypatch):
    reader = reviewed(board).after("choose:mistake_1")
    assert "unlucky" in reader.view.remark
    monkeypatch.setattr(pages, "gain_words", lambda *_, **__: "It is far better. " * 5)
    reader.app.frame()
    assert ("unlucky" in reader.view.remark, reader.app.renderer.clipped) == (is_told, [])
