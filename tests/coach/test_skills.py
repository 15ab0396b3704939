"""The weak spot: from figures, and from modelled players' games."""

import pytest

from spider_device.bench import habit_players, habits
from spider_device.coach.skills import SKILLS, Kind, Skill, total, weak_spot
from tests.rigs.reviews import casual, reviewed, small_budgets  # noqa: F401

# About what eight games by a modelled player with no habit come to.
TESTED = {"deal": 40, "suit": 60, "column": 30, "card": 150, "buried": 200, "order": 150}
MISSED = {"deal": 4, "suit": 5, "column": 8, "card": 9, "buried": 34, "order": 6}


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
    assert weak_spot([(2, skills(suit=25))]) is Kind.SUIT


def test_too_little_play_shows_no_habit():
    assert weak_spot([]) is None
    assert weak_spot([(2, {**total([]), Kind.DEAL: Skill(3, 3)})]) is None


def test_the_games_add_up():
    game = {**total([]), Kind.DEAL: Skill(5, 3)}
    assert total([game] * 4) == {**total([]), Kind.DEAL: Skill(20, 12)}
    assert weak_spot([(1, game), (2, game), (4, game)]) is Kind.DEAL


def test_an_empty_column_is_forgiven_more_with_four_suits():
    assert [weak_spot([(suits, skills(column=23))]) for suits in (2, 4)] == [Kind.COLUMN, None]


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
