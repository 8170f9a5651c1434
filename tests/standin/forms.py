"""What Discord's client sends for a command or a component, refusing what it would not send."""

from tests.standin.payloads import channel_json, member_json, upload, user_json
from tests.standin.world import ADMIN, BASIC, Channel, User, walk


def component(user, message, kind, key):
    assert message.id in message.channel.by_id, "the message is gone"
    assert message.only_for in (None, user), "the user cannot see that"
    for c in walk(message.components):
        if c["type"] == kind and key in (c.get("custom_id"), c.get("label"), c.get("placeholder")):
            assert not c.get("disabled"), f"{key!r} is disabled"
            return c
    raise AssertionError(f"no {key!r} in {message.components}")


def command_data(world, user, command, values, focused=None):
    top, *rest = command.split()
    assert top in world.commands, f"/{top} is not synced"
    node = world.commands[top]
    needed = node.get("default_member_permissions")
    allowed = needed is None or user.permissions & ADMIN or 0 < int(needed) == user.permissions & int(needed)
    assert allowed, f"/{top} is hidden from {user.name}"
    resolved = {"users": {}, "members": {}, "channels": {}, "attachments": {}}
    data = leaf = {"id": node["id"], "name": top, "type": 1, "options": [], "resolved": resolved}
    data |= {"guild_id": node["guild_id"]} if node["guild_id"] else {}
    for name in rest:
        node = next((o for o in node.get("options", ()) if o["name"] == name and o["type"] <= 2), {})
        assert node, f"/{command} does not exist"
        leaf["options"].append(leaf := {"name": name, "type": node["type"], "options": []})
    schema = {o["name"]: o for o in node.get("options") or ()}
    assert all(o["type"] > 2 for o in schema.values()), f"/{command} needs a subcommand"
    assert values.keys() <= schema.keys(), f"/{command} takes {list(schema)}"
    assert focused or all(n in values for n, o in schema.items() if o.get("required")), "required option missing"
    for name, value in values.items():
        wire = {"value": str(value), "focused": True} if name == focused else None
        wire = wire or {"value": _option_value(world, schema[name], value, resolved)}
        leaf["options"].append({"name": name, "type": schema[name]["type"], **wire})
    return data


def _option_value(world, spec, value, resolved):
    types = {"3": [str], "4": [int], "5": [bool], "6": [User], "7": [Channel], "10": [int, float]}
    assert type(value) in (types | {"11": [tuple]}).get(str(spec["type"]), ()), f"wrong type for {spec['name']}"
    if isinstance(value, User):
        resolved["users"][value.id], resolved["members"][value.id] = user_json(world, value), member_json(world, value)
        return value.id
    if isinstance(value, Channel):
        resolved["channels"][value.id] = channel_json(value) | {"permissions": str(BASIC)}
        return value.id
    if isinstance(value, tuple):
        attachment = upload(world, *value)
        resolved["attachments"][attachment["id"]] = attachment
        return attachment["id"]
    assert not spec.get("choices") or value in [c["value"] for c in spec["choices"]], f"{value!r} is not a choice"
    size, key, low, top = (len(value), "length", 0, 6000) if spec["type"] == 3 else (value, "value", -(2**53), 2**53)
    assert spec.get(f"min_{key}", low) <= size <= spec.get(f"max_{key}", top), f"{spec['name']} is out of range"
    return value
