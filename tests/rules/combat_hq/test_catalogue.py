import pytest

from bot.rules import SYSTEMS


@pytest.mark.parametrize("topic", SYSTEMS["combat-hq"].catalogue.topics, ids=lambda topic: topic.title)
def test_each_rules_page_has_both_parts_and_fits_a_card(topic):
    assert topic.published
    assert topic.assumed
    assert len("\n".join((topic.title, *topic.published, *topic.assumed))) < 3000
