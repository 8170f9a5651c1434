"""The weapon traits that we apply, however they are spelt."""

import re
from functools import lru_cache

from bot.rules.detachments.volleys.gunnery import Traits
from bot.text import names

_KNOWN = {
    "light": "light",
    "lightat": "light_at",
    "lightantitank": "light_at",
    "antitank": "anti_tank",
    "accurate": "accurate",
    "rapidfire": "rapid_fire",
    "assault": "assault",
    "ignorescover": "ignores_cover",
    "ignorecover": "ignores_cover",
    "shred": "shred",
    "armourbane": "armourbane",
    "armorbane": "armourbane",
    "arcfront": "front",
    "frontarc": "front",
    "arcrear": "rear",
    "reararc": "rear",
    "pointdefence": "point_defence",
    "pointdefense": "point_defence",
    "barrage": "barrage",
    "deflagrate": "deflagrate",
}


class LegionsTraits(Traits):
    light: bool = False
    light_at: bool = False
    anti_tank: bool = False
    accurate: bool = False
    rapid_fire: bool = False
    ignores_cover: bool = False
    shred: bool = False
    armourbane: bool = False
    point_defence: bool = False
    engine_killer: int = 0


@lru_cache(maxsize=1024)
def traits_of(written: tuple[str, ...]) -> LegionsTraits:
    flags, engine_killer, unapplied = dict[str, bool](), 0, list[str]()
    for trait in written:
        word = re.sub(r"[()\[\].]", "", names.loose(trait))
        if word in _KNOWN:
            flags[_KNOWN[word]] = True
        elif found := re.fullmatch(r"enginekiller([0-9]{1,2})", word):
            engine_killer = max(engine_killer, int(found[1]))
        else:
            unapplied.append(trait)
    return LegionsTraits(unapplied=tuple(unapplied), engine_killer=engine_killer, **flags)
