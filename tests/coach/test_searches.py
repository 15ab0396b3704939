"""The searches themselves."""

import json
from contextlib import suppress
from functools import reduce
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spider_device.coach import chances, hints, jobs, solver, stacks
from spider_device.coach.sight import look_at
from spider_device.coach.solver import solve
from spider_device.engine import (
    DEAL,
    Game,
    IllegalMove,
    Move,
    Table,
    deal,
    read_record,
    write_record,
)
from spider_device.engine.cards import RANK
from spider_device.player.dealing import Kind, starters
from tests.rigs.helpers import (
    TESTS,
    card_count,
    endgame,
    game,
    reachable,
    run,
    table,
    wander,
    won_game,
)

games = st.builds(wander, st.sampled_from([1, 2, 4]), st.integers(1, 10**6), st.integers(0, 60))


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    """A tight budget is quicker, and is also where hints would go round in circles."""
    monkeypatch.setattr(hints, "BUDGET", dict.fromkeys((1, 2, 4), 300))


def test_lost_agrees_with_brute_force():
    results = []
    for seed in range(150):
        everything = reachable(endgame(seed), 300)
        if everything or seed % 10 == 1:
            results.append(solve(endgame(seed), seconds=60).result)
        if everything:
            assert results[-1] == ("won" if any(each.won for each in everything) else "lost")
    assert results.count("lost") >= 10
    assert results.count("won") >= 5


def test_a_win_that_needs_a_move_the_beam_leaves_out_is_not_called_lost(monkeypatch):
    monkeypatch.setattr(solver, "_beam", lambda *args: None)
    start = table(run("S", "K", "8"), run("S", "4"), run("S", "7", "5"), finished="H" * 7)
    solution = solve(start)
    assert (solution.result, len(solution.moves)) == ("won", 2)


@pytest.mark.parametrize(("suits", "number"), [(1, 1), (1, 2), (2, 1), (2, 2), (4, 2)])
def test_each_win_replays(cli, tmp_path, suits, number):
    (tmp_path / "g.json").write_text(json.dumps({"suits": suits, "number": number, "moves": []}))
    record = json.loads(cli("solve", tmp_path / "g.json", "--seconds", 120)[1])
    assert (record["result"], read_record(record).won) == ("won", True)


def test_a_line_that_does_not_win_is_never_reported(monkeypatch):
    # The search is misled about the order of the stock, and the engine is not.
    numbers = solver.numbers
    monkeypatch.setattr(solver, "numbers", lambda c: numbers(c[::-1] if len(c) == 50 else c))
    with pytest.raises((AssertionError, IllegalMove)):
        solve(deal(1, 1))


@pytest.mark.parametrize("limit", [{"seconds": 0}, {"megabytes": 1}, {"stop": lambda: True}])
def test_out_of_budget_the_answer_is_unknown(limit):
    assert solve(deal(4, 14934), **{"seconds": 600} | limit) == ("unknown", ())


def test_deal_14934_is_not_proven():
    assert solve(deal(4, 14934), 0.5).result == "unknown"


@pytest.mark.parametrize("suits", [1, 2])
def test_a_sample_of_the_starters_is_proven_again(suits):
    for place in (7, 1500):
        assert solve(deal(suits, starters(Kind(suits))[place]), 120).result == "won"


def test_rewind_finds_the_last_winnable_position():
    won = won_game(1).tables[-6:-1]
    lost = [table(*["KS"] * 10)] * 3
    budget = jobs.Budget(60, lambda: False, lambda _: None)
    assert jobs.Rewind(won + lost).run(budget).turns == 4
    assert jobs.Rewind(lost).run(budget) == (0, None, 0)


@pytest.mark.parametrize(
    ("needs", "expected"),
    [
        ([0] * 8 + [20], (8, 0)),
        ([0, 0, 0, 5, 5, 5, 5, "lost", "lost"], (6, 0)),
        ([0, 0, 0, 999, 999, 999, "lost"], (2, 3)),
        ([0, 0, 999, 999], (1, 2)),
    ],
)
def test_rewind_takes_no_time_out_for_a_loss(monkeypatch, needs, expected):
    """Each position is the seconds that its win takes to find."""

    def slow(need, seconds, stop):
        return solver.Solution(need if need == "lost" else "won" if need < seconds else "unknown")

    monkeypatch.setattr(jobs, "solve", slow)
    assert jobs.Rewind(needs).run(jobs.Budget(60, lambda: False, lambda _: None))[::2] == expected


@given(games, st.randoms())
def test_shuffling_the_unseen_cards_never_changes_a_hint_or_a_chance(played, chance):
    columns, face_down, stock, finished = played.table
    unseen = [
        *stock,
        *(c for cards, down in zip(columns, face_down, strict=True) for c in cards[:down]),
    ]
    chance.shuffle(unseen)
    shuffled = tuple(
        (*(unseen.pop() for _ in range(down)), *cards[down:])
        for cards, down in zip(columns, face_down, strict=True)
    )
    other = Table(shuffled, face_down, tuple(unseen), finished)
    assert hints.hints(look_at(other)) == hints.hints(look_at(played.table))
    assert chances.chance(look_at(other)) == chances.chance(look_at(played.table))


@settings(max_examples=25)
@given(games)
def test_following_hints_ends_and_their_reasons_are_true(played):
    seen = {before := played.table}
    for hint in hints.follow(played):
        after = played.table
        assert after not in seen
        truth = {
            "turns": sum(after.face_down) < sum(before.face_down),
            "finishes": after.finished != before.finished,
            "frees": after.columns.count(()) > before.columns.count(()),
            "joins": in_suit(after) > in_suit(before),
            "sorts": in_order(after) > in_order(before),
            "deal": after.stock != before.stock,
        }
        assert truth.get(hint.reason, True)
        seen.add(before := after)
    assert not played.table.stock


def in_any_order(position):
    return sorted(zip(position.face_down, position.columns, strict=True))


def in_order(position):
    pairs = (pair for column in range(10) for pair in pairwise(position.face_up(column)))
    return sum(RANK[a] == RANK[b] + 1 for a, b in pairs)


def in_suit(position):
    pairs = (pair for column in range(10) for pair in pairwise(position.face_up(column)))
    return sum(a[1] == b[1] and RANK[a] == RANK[b] + 1 for a, b in pairs)


@settings(max_examples=15)
@given(games)
def test_asking_again_after_every_move_ends_too(played):
    seen = set()
    while found := hints.hints(look_at(played.table), most=1):
        assert played.table not in seen
        seen.add(played.table)
        played.play(found[0].move)


@settings(max_examples=15)
@given(games)
def test_no_move_can_be_left_out_of_a_plan(played):
    before = played.table
    for hint in hints.follow(played, 2000):
        for at in range(len(hint.plan)):
            with suppress(IllegalMove):
                shorter = reduce(Table.play, hint.plan[:at] + hint.plan[at + 1 :], before)
                assert in_any_order(shorter) != in_any_order(played.table)
        before = played.table


@pytest.mark.parametrize(("name", "most"), [("detour", 7), ("broken-promise", 17)])
def test_a_plan_keeps_its_word(cli, monkeypatch, name, most):
    monkeypatch.setattr(hints, "BUDGET", hints.PLAIN_BUDGET)
    path = TESTS / "cases" / f"hint-{name}.json"
    hint, played = json.loads(cli("hint", path)[1]), read_record(json.loads(path.read_text()))
    assert hint["reason"] == f"turns up a card in {len(hint['plan'])} moves"
    assert (hint["move"], len(hint["plan"]) <= most) == (hint["plan"][0], True)
    hidden = played.table.face_down[hint["goal"]]
    played.play(*(Move(*move) for move in hint["plan"]))
    assert played.table.face_down[hint["goal"]] == hidden - 1


def test_where_nothing_can_be_gained_the_hint_says_so(cli):
    hint = json.loads(cli("hint", TESTS / "cases" / "hint-when-lost.json")[1])
    assert (hint["move"], hint["plan"], hint["chance"]) == (None, [], 0)
    assert "lead nowhere" in hint["reason"]


def test_the_chance_rises_on_the_way_to_a_win():
    first, late, last = (chances.chance(look_at(won_game(4).tables[at])) for at in (0, -15, -1))
    assert (0.1 < first < 0.8, late > 0.9, last) == (True, True, 1)


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        (["2H | 5S", "6H", "6S"], (Move(0, 2, 1), "turns", 1)),
        (["2H | 9D 5S", "6S", "TD"], (Move(0, 1, 1), "turns", 2)),
        (["9D 5S", "2C | 6S", "2C | TD"], (Move(0, 1, 1), "turns", 3)),
        (["9D 5S", "2C | KC 6S", "2C | KC TD", *["2C | KC KH"] * 7], (Move(0, 1, 1), "frees", 2)),
        (["2H | 9D 5S", "6S", "KD"], (Move(0, 1, 1), "joins", 1)),
        (["AS", run("S", low="2"), "KH"], (Move(0, 1, 1), "finishes", 1)),
    ],
)
def test_hints_follow_sound_play(columns, expected):
    position = table(*[*columns, *["2C | KH"] * 7][:10], stock="AC " * 10)
    best = hints.hints(look_at(position))[0]
    assert (best.move, best.reason, len(best.plan)) == expected


@pytest.mark.parametrize("other", ["2S", "2H", "2C 2H 2D"], ids=["1 suit", "2 suits", "4 suits"])
@pytest.mark.parametrize(("left", "right", "expected"), [(1, 4, 1), (4, 1, 0), (2, 3, 1)])
def test_hints_turn_up_cards_first_where_most_are_hidden(other, left, right, expected):
    fives = ("3S " * hidden + "| 5S" for hidden in (left, right))
    position = table(*fives, "2S | 6S", f"{other} | KS", *["2S | KS"] * 6, stock="AS " * 10)
    assert hints.hints(look_at(position))[0].move == Move(expected, 2, 1)


@given(games)
def test_a_deal_is_not_advised_while_a_card_can_be_turned_or_a_suit_built(played):
    now = played.table
    for move in (
        now.legal_moves() if hints.hints(look_at(now))[:1] == [((DEAL,), "deal", None)] else ()
    ):
        if move != DEAL:
            onto, head = now.columns[move.target], now.columns[move.source][-move.count]
            assert now.play(move).face_down == now.face_down
            assert not (onto and onto[-1][1] == head[1] and move.count == now.movable(move.source))


def test_a_hint_keeps_a_second_card_within_reach():
    # The 6 on the 7 would make a mixed pair that can't go to the 8.
    position = table("2C 3C | 6C", "2C | 7H", "2C | 8C", *["2C | KH"] * 7, stock="AC " * 10)
    played = Game(position, 2)
    for _ in zip(range(2), hints.follow(played), strict=False):
        pass
    assert played.table.face_down[:2] == (1, 0)


def test_with_no_stock_a_hint_digs_for_a_card_before_it_gives_up(monkeypatch):
    monkeypatch.setattr(hints, "BUDGET", {2: 12_000})
    position = table(
        f"JD QD AS 8S KD | 5D 4S 3S 2D AD 7S 6S TD KS {run('D', 'Q', '6')}",
        f"5D QS 3D QS QS | {run('S', 'J', '7')} 2S AS KS 9D 8D 7D 6S",
        run("S", "J", "2"),
        f"KS 3D 2S AS 6D 5S 4S 3S {run('D', 'K', '6')}",
        "4D 3D 2D",
        "5D | KD 4D 9S AD 5S 4D",
        "JS TS 2D AD",
    )
    played = Game(position, 2)
    assert any(sum(played.table.face_down) < 11 for _ in hints.follow(played))


def test_hint_and_autoplay_agree(cli, tmp_path):
    path = tmp_path / "g.json"
    path.write_text('{"suits": 2, "number": 3}')
    record = json.loads(cli("autoplay", path)[1])
    played = read_record(record)
    assert record["result"] == ("won" if played.won else "stuck")
    made = 0
    while made <= len(played.moves):
        # As a bare position, with no word of its suits or its past.
        bare = write_record(Game(played.tables[made], 2)) | {"suits": None}
        path.write_text(json.dumps(bare))
        plan = json.loads(cli("hint", path)[1])["plan"]
        assert plan == record["moves"][made : made + max(len(plan), 1)]
        made += max(len(plan), 1)


def test_a_won_game_has_no_hint(cli):
    assert json.loads(cli("hint", TESTS / "games" / "1-suit.json")[1])["move"] is None


def test_leading_nowhere_agrees_with_brute_force():
    alarms = 0
    for seed in range(1, 200, 3):
        position = endgame(seed)
        while moves := [move for move in position.legal_moves() if position.points_for(move)]:
            position = position.play(moves[0])
        if hints.leads_nowhere(look_at(position), 200):
            alarms += 1
            assert {(t.face_down, t.finished) for t in reachable(position, 10**5)} == {
                position[1::2]
            }
    assert alarms >= 5
    assert hints.leads_nowhere(look_at(table("6H 5S", "6D", *["KS"] * 8)), 30)
    assert not hints.leads_nowhere(look_at(table("2C | 6H 5S", "6D", "7D", *["KS"] * 7)), 30)


@pytest.mark.parametrize("empty", range(4))
@pytest.mark.parametrize("runs", range(1, 10))
def test_a_stack_move_is_a_series_of_legal_moves(empty, runs):
    mixed = " ".join(rank + "SH"[index % 2] for index, rank in enumerate("JT9876543"[:runs]))
    played = game(f"2C | {mixed}", "QD", *["KC"] * (8 - empty))
    plan = stacks.plan(played.table, Move(0, 1, runs))
    assert (plan is not None) == (runs <= 2**empty)
    if plan:
        after = reduce(Table.play, plan, played.table)
        assert after == table("2C", f"QD {mixed}", *["KC"] * (8 - empty))
        assert card_count(after) == card_count(played.table)
