"""A menu of any length."""

from collections.abc import Sequence

from bot.cards.base.card import CHOICE, CHOICES, Item, Menu, clip

MORE = "more"
"""Followed by a place in the list, this is the value of the item that turns the page."""
_PLACEHOLDER = 150


def paged_menu(placeholder: str, menu_id: str, items: Sequence[Item], start: int = 0) -> Menu:
    """No item is ever marked as chosen, so the menu keeps saying what it is for, and any item can be picked again."""
    if len(items) > CHOICES:
        start = start if start < len(items) else 0
        end = start + CHOICES - 1
        turn = Item("More…" if end < len(items) else "Back to the first…", f"{MORE}{end}")
        items = [*items[start:end], turn]
    fitted = (Item(clip(item.label, CHOICE), item.value, clip(item.description, CHOICE)) for item in items)
    return Menu(clip(placeholder, _PLACEHOLDER), menu_id, tuple(fitted))
