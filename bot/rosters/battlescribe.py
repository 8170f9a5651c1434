"""Lists from BattleScribe and New Recruit: from a tree of selections to detachments."""

import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from bot import limits
from bot.errors import Refusal
from bot.records import Frozen
from bot.rosters import bounds, equipment, profiles, six_sided
from bot.rosters.equipment import Model
from bot.rosters.roster import Entry, Roster, RosterBuilder
from bot.rosters.selections import children, figure_in, is_model, number_of, stands_of
from bot.text import names
from bot.text.words import figure, quoted

_GAMES = re.compile("legions?imperialis|netepic")
_PRICES = ("pts", "points", "point(s)")


class _Detachment(Frozen):
    name: str
    models: tuple[Element, ...]
    copies: int
    points: float
    """Of all its copies together."""
    loose: tuple[Element, ...] = ()
    """Weapons that are under none of its models."""

    @property
    def stands(self) -> int:
        return sum(map(stands_of, self.models))


def read(builder: RosterBuilder, roster: Element) -> Roster:
    game = _game(builder, roster)
    bounds.require(len(roster.findall(".//selections/*")), bounds.SELECTIONS, "selections")
    reader = _Reader(builder, roster, has_cards="netepic" in names.loose(game))
    for force in _forces(roster):
        for selection in children(force):
            reader.read(selection, force)
    builder.check_total([total] if (total := _price(roster)) else [])
    found = builder.finish("Add some detachments to it, and export it again.")
    return six_sided.offer(builder.system, found, game)


def _is_army_list(root: Element) -> bool:
    if root.tag != "roster":
        return False
    return bool(root.get("gameSystemName")) or root.find("forces") is not None


def _game(builder: RosterBuilder, roster: Element) -> str:
    if not _is_army_list(roster):
        raise Refusal(
            "That file is not an army list from BattleScribe or New Recruit. Export the list itself as .ros, .rosz "
            "or .json. A saved game goes to /game import."
        )
    game = names.tidy(roster.get("gameSystemName", ""))[: limits.LABEL] or "a game that it does not name"
    if not _GAMES.search(names.loose(game)):
        raise Refusal(
            f"That list is for {game}. From BattleScribe and New Recruit I read Legions Imperialis and NetEpic "
            "lists. Any other army can come as a spreadsheet: /army export gives a template."
        )
    if not builder.system.sheet.named("caf"):
        raise Refusal(
            f"That list is for {game}, and this game is {builder.system.title}, which has other stats. "
            "Start a game of that kind, or send a spreadsheet: /army export gives a template."
        )
    return game


class _Reader:
    def __init__(self, builder: RosterBuilder, roster: Element, *, has_cards: bool) -> None:
        self.builder, self.has_cards = builder, has_cards
        self._holders: dict[Element, bool] = {}
        self._parents = {
            child: outer for outer in roster.iterfind(".//selections/*") for child in outer.iterfind("selections/*")
        }
        self._formations: dict[Element, str] = {}
        self._formation_names: set[str] = set()

    def read(self, selection: Element, force: Element) -> None:
        if not self._holds_models(selection):
            price = sum(map(_price, _family(selection)))
            cost = f", so its {figure(price)} points are left out" if price else ""
            self.builder.skip(quoted(_name(selection)), f"It has no model with a CAF{cost}.")
            return
        detachments = self._detachments(selection)
        formation = self._formation(selection if len(detachments) > 1 else force)
        for detachment in detachments:
            self._add(detachment, formation)

    def _formation(self, holder: Element) -> str:
        """A force, or a selection of several detachments. Two of one name are two formations."""
        if holder not in self._formations:
            name = _name(holder, "")[: limits.NAME].rstrip()
            if name and names.fold(name) in self._formation_names:
                name = names.distinct(name, self._formation_names)
            self._formations[holder] = name
            self._formation_names.add(names.fold(name))
        return self._formations[holder]

    def _around(self, selection: Element) -> tuple[Element, ...]:
        outer = self._parents.get(selection)
        return () if outer is None else (outer, *self._around(outer))

    def _detachments(self, selection: Element) -> list[_Detachment]:
        """The selection's own models as one detachment, then the detachments within it, as in a company."""
        members, inner = self._sorted(selection)
        models = tuple(member for member in members if is_model(member) and stands_of(member))
        found = [detachment for part in inner for detachment in self._detachments(part)]
        price = sum(map(_price, members))
        self._report_unknown(selection, members)
        profiles.warn_if_unused(self.builder, selection, models)
        held = {part for model in models for part in equipment.own_parts(model)}
        weapons = list(filter(equipment.weapon_profiles, members))
        loose = tuple(weapon for weapon in weapons if weapon not in held)
        if models:
            copies = 1 if is_model(selection) else number_of(selection)
            even = all(stands_of(model) % copies == 0 for model in models)
            even = even and all(number_of(weapon) % copies == 0 for weapon in weapons)
            found.insert(0, _Detachment(_name(selection), models, copies if even else 1, 0, loose))
            return self._priced(found, price, _name(selection))
        for weapon in loose:
            self.builder.skip(quoted(_name(weapon)), "The list gives this weapon to no one model.")
        if len(found) == 1 and found[0].copies == 1:
            found = [replace(found[0], name=_name(selection))]
        return self._priced(found, price, _name(selection))

    def _sorted(self, selection: Element) -> tuple[list[Element], list[Element]]:
        """The selections that make up this one, and those that are detachments of their own."""
        members, inner = [selection], []
        parts = children(selection)
        is_company = self._is_company(selection, parts)
        for child in parts:
            is_detachment = child.get("type") == "unit" or (is_company and child.get("type") == "upgrade")
            if is_detachment and self._holds_models(child):
                inner.append(child)
            else:
                more_members, more_inner = self._sorted(child)
                members += more_members
                inner += more_inner
        return members, inner

    def _is_company(self, selection: Element, parts: list[Element]) -> bool:
        """A NetEpic company card holds its platoons as upgrades. In Legions Imperialis an upgrade adds models.

        A card with only one platoon is that platoon, and any other models on it are its transports.
        """
        if not self.has_cards or selection.get("type") != "unit" or any(map(is_model, (selection, *parts))):
            return False
        platoons = [each for each in parts if each.get("type") in ("unit", "upgrade") and self._holds_models(each)]
        return sum(map(number_of, platoons)) > 1

    def _priced(self, found: list[_Detachment], price: float, name: str) -> list[_Detachment]:
        """The price goes to those with none of their own, or else to the first."""
        payers = [index for index, detachment in enumerate(found) if not detachment.points] or [0]
        if price and len(payers) > 1:
            self.builder.warn(f"{quoted(name)} has one price for several detachments, which share it by their stands.")
        stands = sum(found[index].stands for index in payers if found)
        for index in payers if found else ():
            share = price if index == payers[-1] else price * found[index].stands // stands
            price, stands = price - share, stands - found[index].stands
            found[index] = replace(found[index], points=found[index].points + share)
        return found

    def _add(self, detachment: _Detachment, formation: str) -> None:
        name = detachment.name[: limits.NAME].rstrip()
        models = [Model(model, self._around(model)) for model in detachment.models]
        groups = profiles.groups(self.builder, name, models, detachment.loose, detachment.copies)
        if formation and (stat := self.builder.system.sheet.named("formation")):
            groups = [group | {stat.key: stat.value(formation)} for group in groups]
        if not groups:
            if detachment.points:
                self.builder.skip(
                    quoted(name), f"No model is left, so its {figure(detachment.points)} points are left out."
                )
            return
        if name != detachment.name:
            self.builder.warn(f"A name can have {limits.NAME} characters, so one is cut to {quoted(name)}.")
        if detachment.points:
            groups[0]["points"] = detachment.points / detachment.copies
        self.builder.add(Entry(quoted(name), name, list(groups), copies=detachment.copies))

    def _report_unknown(self, selection: Element, members: list[Element]) -> None:
        if is_model(selection):
            return
        for member in members:
            if member.get("type") in ("model", "unit") and not self._holds_models(member):
                self.builder.skip(
                    f"{quoted(_name(member))} in {quoted(_name(selection))}", "It has no profile with a CAF."
                )

    def _holds_models(self, selection: Element) -> bool:
        if selection not in self._holders:
            self._holders[selection] = is_model(selection) or any(map(self._holds_models, children(selection)))
        return self._holders[selection]


def _forces(force: Element) -> Iterator[Element]:
    yield force
    for inner in force.iterfind("forces/*"):
        yield from _forces(inner)


def _family(selection: Element) -> list[Element]:
    return [selection, *selection.iterfind(".//selections/*")]


def _name(selection: Element, otherwise: str = "Unit") -> str:
    return names.tidy(selection.get("customName", "")[:200]) or names.tidy(selection.get("name", "")[:200]) or otherwise


def _price(element: Element) -> float:
    """By the cost's name: in NetEpic the type id `points` is victory points."""
    costs = [cost for cost in element.iterfind("costs/*") if names.loose(cost.get("name", "")[:40]) in _PRICES]
    return sum(figure_in(cost, "value", 0, element) for cost in costs)
