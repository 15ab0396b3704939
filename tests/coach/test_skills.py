"""The weak spot: from figures, and from modelled players' games."""

import pytest

from spider_device.bench import habit_players, habits
from spider_device.coach.skills import SKILLS, Kind, Skill, total, weak_spot
from tests.rigs.reviews import casual, reviewed, small_budgets  # noqa: F401

# About what eight two-suit games by an ordinary player come to.
TESTED = {"deal": 40, "suit": 60, "column": 30, "card": 50, "buried": 130, "order": 50}
MISSED = {"deal": 4, "suit": 10, "column": 3, "card": 8, "buried": 22, "order": 16}


def skills(times=1, **missed):
    usual = {kind: round(count * times) for kind, count in MISSED.items()}
    return {kind: Skill(TESTED[kind], (usual | missed)[kind]) for kind in SKILLS}


@pytest.mark.parametrize("times", [0, 0.5, 1, 3])
def test_a_player_who_is_as_good_or_bad_at_everything_has_no_weak_spot(times):
    assert weak_spot([(2, skills(times))]) is None


@pytest.mark.parametrize("times", [0, 1])
@pytest.mark.parametrize("kind", SKILLS)
def test_a_skill_that_is_missed_three_times_in_four_is_the_weak_spot(kind, times):
    assert weak_spot([(2, skills(times, **{kind: TESTED[kind] * 3 // 4}))]) is kind


def test_the_weak_spot_is_a_rate_and_not_the_commonest_miss():
    assert weak_spot([(2, skills(suit=28))]) is Kind.SUIT


def test_more_is_expected_of_a_player_who_looks_ahead():
    assert weak_spot([(2, skills(0, order=10))]) is Kind.ORDER
    assert weak_spot([(2, skills(0, order=3))]) is None


def test_a_player_by_eye_who_never_slips_has_no_weak_spot():
    assert weak_spot([(2, skills(deal=0, suit=0, column=0))]) is None


def test_of_two_weak_skills_the_one_that_is_missed_more_often_is_named():
    assert weak_spot([(2, skills(buried=70))]) is Kind.BURIED
    assert weak_spot([(2, skills(buried=70, deal=25))]) is Kind.DEAL


def test_too_little_play_shows_no_habit():
    assert weak_spot([]) is None
    assert weak_spot([(2, {**total([]), Kind.DEAL: Skill(2, 2)})]) is None


def test_the_games_add_up():
    game = {**total([]), Kind.DEAL: Skill(5, 3)}
    assert total([game] * 4) == {**total([]), Kind.DEAL: Skill(20, 12)}
    assert weak_spot([(1, game), (2, game), (4, game)]) is Kind.DEAL


def test_covering_a_card_is_forgiven_more_with_four_suits():
    assert [weak_spot([(suits, skills(buried=36))]) for suits in (2, 4)] == [Kind.BURIED, None]


def test_a_habit_shows_in_a_skill_that_seldom_comes_up():
    assert weak_spot([(4, {**skills(), Kind.COLUMN: Skill(8, 5)})]) is Kind.COLUMN


@pytest.mark.parametrize("kind", [Kind.SUIT, None])
def test_a_player_who_builds_off_suit_is_told_so_and_one_who_does_not_is_not(kind):
    habit = habit_players.HABITS.get(kind)
    assert habits.found_in(2, range(1, 5), habit_players.by_eye, habit) is kind


def test_a_clumsy_one_suit_game_has_slips_and_misses_while_the_chance_is_near_100():
    found = reviewed(casual(1, 4))
    marks = [
        mark for mark, chance in zip(found.verdicts, found.chances, strict=False) if chance > 0.95
    ]
    assert "slip" in marks and "best" in marks
    assert sum(skill.missed for skill in found.skills.values()) >= 3
    assert found.accuracy < 90


def test_a_mistake_has_the_kind_that_its_move_is_counted_under():
    kinds = []
    for number in range(13, 17):
        found = reviewed(casual(2, number))
        misses = dict(found.misses)
        kinds += [(each.why, misses[each.turn]) for each in found.mistakes if each.turn in misses]
    assert all(why.kind is missed for why, missed in kinds)
    assert any(why._replace(missed=None).kind is not missed for why, missed in kinds)
