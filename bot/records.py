"""Immutable records, and how they turn into JSON and back. Field names and tags are part of the stored format."""

from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, dataclass_transform

from pydantic import ConfigDict, TypeAdapter


@dataclass_transform(frozen_default=True)
class Frozen:
    """Subclasses are frozen dataclasses."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        dataclass(frozen=True)(cls)


class Record(Frozen):
    """Checked when it is read from JSON, and never when it is built in code."""

    __pydantic_config__ = ConfigDict(extra="forbid", allow_inf_nan=False)


class Tagged(Record):
    """A record of an open family, such as the actions. Its JSON says which member it is under `type`."""

    tag: ClassVar[str]
    family: ClassVar[dict[str, type["Tagged"]]]

    def __init_subclass__(cls, tag: str = "", **options: Any) -> None:
        super().__init_subclass__(**options)
        if Tagged in cls.__bases__:
            cls.family = {}
        if tag:
            cls.tag = tag
            if cls.family.setdefault(tag, cls) is not cls:
                raise TypeError(f"the tag {tag!r} is taken")

    def dump(self) -> dict[str, Any]:
        return {"type": self.tag, **adapter(type(self)).dump_python(self, mode="json", exclude_defaults=True)}

    @classmethod
    def load(cls, data: Any) -> Any:
        member = cls.family.get(str(data.get("type"))) if isinstance(data, dict) else None
        if member is None:
            raise ValueError(f"not a known {cls.__name__.lower()}")
        return adapter(member).validate_python({key: value for key, value in data.items() if key != "type"})


def adapter(kind: Any) -> TypeAdapter[Any]:
    return _adapter(kind)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
