"""The actions that every system shares, unless it rules on one itself."""

from bot.game import actions as a
from bot.game.handlers import (
    corrections,
    declarations,
    go,
    lessons,
    markers,
    requests,
    seats,
    sequels,
    settings,
    setup,
    turns,
    undo,
    units,
)
from bot.game.ruling import Handler

SHARED: dict[type[a.Action], Handler] = {
    a.Start: setup.start,
    a.End: setup.end,
    a.Concede: setup.concede,
    a.Join: seats.join,
    a.Leave: seats.leave,
    a.HandOver: seats.hand_over,
    a.Configure: settings.configure,
    a.AddUnit: units.add_unit,
    a.Muster: units.muster,
    a.Attach: corrections.attach,
    a.Edit: corrections.edit,
    a.Remove: corrections.remove,
    a.Damage: corrections.damage,
    a.AddMarker: markers.add_marker,
    a.RemoveMarker: markers.remove_marker,
    a.Activate: go.activate,
    a.Done: go.done,
    a.NextTurn: turns.next_turn,
    a.Undo: undo.undo,
    a.SkipStep: lessons.skip,
    sequels.Resume: sequels.resume,
    sequels.Rematch: sequels.rematch,
    requests.Decline: requests.decline,
    declarations.Accept: declarations.accept,
    declarations.Amend: declarations.amend,
    declarations.Insist: declarations.insist,
    declarations.CallOff: declarations.call_off,
}
