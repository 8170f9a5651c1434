"""Discord's limits on messages and commands."""

import itertools
import re

from tests.standin.world import COMPONENTS_V2, FILE_BYTES, ApiError, walk


def require(ok, problem):
    if not ok:
        raise ApiError(400, 50035, f"Invalid Form Body: {problem}")


def at_most(what, value, limit):
    require(len(value or ()) <= limit, f"{what} must be {limit} or fewer in length")
    return len(value or ())


def check_components(top, flags):
    items = list(walk(top))
    at_most("components", *((items, 40) if flags & COMPONENTS_V2 else (top, 5)))
    ids = [c["custom_id"] for c in items if "custom_id" in c]
    require(len(ids) == len(set(ids)), "custom_id must be unique")
    for c in items:
        limits = {"custom_id": 100, "label": 80 if c["type"] == 2 else 45, "url": 512, "placeholder": 150}
        for key, limit in (
            limits | {"options": 25, "content": 4000, "components": 5 if c["type"] == 1 else 40}
        ).items():
            at_most(f"component {key}", c.get(key), limit)
        for option, key in itertools.product(c.get("options", ()), ("label", "value", "description")):
            at_most(f"select option {key}", option.get(key), 100)


def check_message(m):
    if not (m.content or m.embeds or m.components or m.attachments):
        raise ApiError(400, 50006, "Cannot send an empty message")
    if any(a["size"] > FILE_BYTES for a in m.attachments):
        raise ApiError(413, 40005, "Request entity too large")
    require(not (m.flags & COMPONENTS_V2 and (m.content or m.embeds)), "Components V2 excludes content and embeds")
    at_most("content", m.content, 2000)
    at_most("embeds", m.embeds, 10)
    at_most("attachments", m.attachments, 10)
    total = 0
    for e in m.embeds:
        at_most("embed fields", e.get("fields"), 25)
        texts = [(e, "title", 256), (e, "description", 4096)]
        texts += [(e.get("footer", {}), "text", 2048), (e.get("author", {}), "name", 256)]
        texts += [(f, key, n) for f in e.get("fields", ()) for key, n in (("name", 256), ("value", 1024))]
        total += sum(at_most(f"embed {key}", part.get(key, "").strip(), n) for part, key, n in texts)
    require(total <= 6000, "embeds must total 6000 characters or fewer")
    check_components(m.components, m.flags)


def check_command(node):
    """Check a slash command or option; returns the characters that count towards the 8000."""
    name, choices = node["name"], node.get("choices") or []
    require(re.fullmatch(r"[-_'\w]{1,32}", name) and name == name.lower(), f"bad name {name!r}")
    at_most(f"{name} options", node.get("options"), 25)
    at_most(f"{name} choices", choices, 25)
    size = len(name) + at_most(f"{name} description", node["description"], 100)
    size += sum(at_most(f"{name} choice", str(c[key]), 100) for c in choices for key in ("name", "value"))
    return size + sum(map(check_command, node.get("options") or ()))
