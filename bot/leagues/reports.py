"""Games played elsewhere. One player reports, and nothing counts until the other agrees."""

from dataclasses import replace

from bot import limits
from bot.errors import Refusal
from bot.leagues.league import League, Report
from bot.leagues.results import Season


def ask(season: Season, report: Report) -> League:
    """It takes the place of any that waits between the same two players."""
    if report.by.id == report.against.id:
        raise Refusal("Name the person whom you played as the opponent, not yourself.")
    _entered(season, report)
    waiting = [each for each in season.league.asked if each.players != report.players]
    return replace(season.league, asked=(*waiting, report)[-limits.REPORTS :])


def waiting(league: League, report_id: int) -> Report:
    if found := next((each for each in league.asked if each.id == report_id), None):
        return found
    raise Refusal("That report has been answered, withdrawn or replaced. /campaign standings shows what counts.")


def pending(season: Season) -> list[Report]:
    """Those that wait, and that could still be agreed."""
    return [report for report in season.league.asked if _can_enter(season, report)]


def _can_enter(season: Season, report: Report) -> bool:
    try:
        _entered(season, report)
    except Refusal:
        return False
    return True


def agree(season: Season, report: Report, user: int) -> League:
    if user != report.against.id:
        raise Refusal(f"Only {report.against.name} can agree to this report.")
    return _answered(_entered(season, report), report)


def refuse(league: League, report: Report, user: int) -> League:
    """By the opponent, or withdrawn by whoever made it."""
    if user not in report.players:
        raise Refusal(f"That report is between {report.by.name} and {report.against.name}.")
    return _answered(league, report)


def _answered(league: League, report: Report) -> League:
    return replace(league, asked=tuple(each for each in league.asked if each != report))


def _entered(season: Season, report: Report) -> League:
    league, pair = season.league, f"{report.by.name} and {report.against.name}"
    if report.outcome is None:
        if not (theirs := [each for each in league.reports if each.players == report.players]):
            raise Refusal(f"No game between {pair} has been reported, so there is none to take back.")
        return replace(league, reports=tuple(each for each in league.reports if each != theirs[-1]))
    if not league.fixtures:
        if len(league.reports) >= limits.REPORTS:
            raise Refusal(f"A campaign without fixtures takes {limits.REPORTS} reports at most.")
        return replace(league, reports=(*league.reports, report))
    number = league.between(report.players)
    if number is None:
        raise Refusal(f"{pair} have no fixture, and only fixtures count now. /campaign fixtures shows whom you play.")
    if (game := season.game_of(number)) and game.result:
        raise Refusal(f"{pair} played their fixture here, and its result stands.")
    others = (each for each in league.reports if each.fixture != number)
    return replace(league, reports=(*others, replace(report, fixture=number)))
