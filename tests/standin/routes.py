"""What each of Discord's routes does to the world. One that is not modelled answers 501."""

import itertools
import time

from tests.standin.limits import at_most, check_command, check_components, check_message, require
from tests.standin.payloads import EPOCH, channel_json, message_json, upload, user_json
from tests.standin.world import (
    ACK_SECONDS,
    ATTACH,
    COMPONENTS_V2,
    EPHEMERAL,
    LOADING,
    PIN,
    SEND,
    TOKEN_SECONDS,
    VIEW,
    ApiError,
    Message,
    snowflake,
)

_NOT_MODELLED = (501, 0, "The stand-in does not model this route")


def route(world, method, parts, body, files):
    match [method, *parts]:
        case ["POST", "interactions", _, token, "callback"]:
            return _callback(world, world.replies.get(token), body["type"], body.get("data") or {}, files)
        case [_, "webhooks", _, token, *rest]:
            return _webhook(world, method, world.replies.get(token), rest, body, files)
        case [_, "channels", channel_id, *rest]:
            return _channel(world, method, world.channels.get(channel_id), rest, body, files)
        case ["GET", "users", "@me"]:
            return user_json(world, world.bot)
        case ["GET", "oauth2", "applications", "@me"]:
            app = {"id": world.bot.id, "name": "bot", "description": "", "icon": None, "verify_key": ""}
            owner = user_json(world, world.users["owner"])
            return app | {"bot_public": True, "bot_require_code_grant": False, "owner": owner} | world.application
        case ["GET", "users", "@me", "guilds"]:
            return [{"id": server.id, "name": name} for name, server in world.servers.items()]
        case ["GET", "gateway", "bot"]:
            starts = {"total": 1000, "remaining": world.logins_left, "max_concurrency": 1}
            starts["reset_after"] = world.logins_reset_ms
            return {"url": f"ws://{world.host}/gateway", "shards": world.shard_count, "session_start_limit": starts}
        case ["GET" | "PUT", "applications", app_id, "commands"]:
            if method == "PUT":
                at_most("commands", body, 100)
                require(all(check_command(c) <= 8000 for c in body), "a command exceeds 8000 characters")
                for_users = any(1 in (c.get("integration_types") or ()) for c in body)
                require(world.user_install or not for_users, "the application does not support this integration type")
                ids = {"application_id": app_id, "guild_id": None}
                world.commands = {c["name"]: {"description": "", **c, **ids, "id": snowflake()} for c in body}
            return list(world.commands.values())
    raise ApiError(*_NOT_MODELLED)


def _callback(world, reply, kind, data, files):
    if reply and reply.ack_type:
        raise ApiError(400, 40060, "Interaction has already been acknowledged.")
    if not reply or (elapsed := time.monotonic() - reply.sent_at) > ACK_SECONDS:
        raise ApiError(404, 10062, "Unknown interaction")
    if kind in (4, 5):
        _post(world, reply.channel, data, files, reply, thinking=kind == 5)
    elif kind in (6, 7) and reply.source:
        reply.messages.append(_write(world, reply.source, data, files) if kind == 7 else reply.source)
    elif kind == 8:
        at_most("choices", data["choices"], 25)
        for choice, key in itertools.product(data["choices"], ("name", "value")):
            at_most(f"choice {key}", str(choice[key]), 100)
    else:
        require(kind == 9, "wrong callback type")
        at_most("modal title", data["title"], 45)
        check_components(data["components"], 0)
    reply.ack_type, reply.ack_seconds, reply.data = kind, elapsed, data
    reply.release()
    result = {"interaction": {"id": reply.id, "response_message_loading": kind == 5}}
    if kind in (4, 5, 7):
        hidden = bool(reply.message.only_for)
        result["interaction"] |= {"response_message_id": reply.message.id, "response_message_ephemeral": hidden}
        result["resource"] = {"type": kind, "message": message_json(world, reply.message)}
    return result


def _webhook(world, method, reply, rest, body, files):
    if not reply or not reply.ack_type:
        raise ApiError(404, 10015, "Unknown Webhook")
    if time.monotonic() > reply.sent_at + TOKEN_SECONDS:
        raise ApiError(401, 50027, "Invalid Webhook Token")
    if rest:
        message_id = reply.message.id if reply.messages and rest[1] == "@original" else rest[1]
        return _on_message(world, method, _find(reply.channel, message_id, hidden=True), body, files)
    if reply.messages and reply.message.flags & LOADING:  # the first follow-up fills in "thinking..."
        return _on_message(world, "PATCH", reply.message, body, files)
    return message_json(world, _post(world, reply.channel, body, files, reply))


def _channel(world, method, channel, rest, body, files):
    if channel is None:
        raise ApiError(404, 10003, "Unknown Channel")
    if not channel.server.has_bot or (channel.private_thread and not channel.has_bot):
        raise ApiError(403, 50001, "Missing Access")
    _need(channel, VIEW, 50001, "Missing Access")
    match [method, *rest]:
        case ["GET"]:
            return channel_json(channel)
        case ["POST", "messages"]:
            _need(channel, SEND | (ATTACH if files else 0))
            return message_json(world, _post(world, channel, body, files))
        case ["GET", "messages", "pins"]:
            pins = [message_json(world, m) for m in reversed(channel.messages) if m.pinned]
            return {"items": [{"pinned_at": EPOCH, "message": m} for m in pins], "has_more": False}
        case ["PUT" | "DELETE", "messages", "pins", message_id]:
            _need(channel, PIN)
            if method == "PUT" and sum(m.pinned for m in channel.messages) >= 250:
                raise ApiError(400, 30003, "Maximum number of pins reached (250)")
            _find(channel, message_id).pinned = method == "PUT"
            return None
        case [_, "messages", message_id]:
            return _on_message(world, method, _find(channel, message_id), body, files)
    raise ApiError(*_NOT_MODELLED)


def _need(channel, bits, code=50013, text="Missing Permissions"):
    if channel.bot_permissions & bits != bits:
        raise ApiError(403, code, text)


def _find(channel, message_id, hidden=False):
    message = channel.by_id.get(message_id)
    if message is None or (message.only_for and not hidden):
        raise ApiError(404, 10008, "Unknown Message")
    return message


def _on_message(world, method, message, body, files):
    if method == "DELETE":
        message.flags &= ~LOADING
        del message.channel.by_id[message.id]
        return None
    return message_json(world, _write(world, message, body, files) if method == "PATCH" else message)


def _post(world, to, body, files, reply=None, thinking=False):
    hidden = (body.get("flags") or 0) & EPHEMERAL if reply else 0
    message = Message(to, reply.user if hidden else None, flags=hidden | LOADING)
    to.by_id[message.id] = message if thinking else _write(world, message, body, files)
    if reply:
        reply.messages.append(message)
    return message


def _write(world, message, body, files):
    """Apply a create or an edit; nothing changes unless the result is within the limits."""
    new = Message(**vars(message))
    new.content = body.get("content", new.content) or ""
    new.embeds, new.components = (body.get(key, getattr(new, key)) or [] for key in ("embeds", "components"))
    kept = {str(a["id"]) for a in body.get("attachments", new.attachments) or ()}
    new.attachments = [a for a in new.attachments if a["id"] in kept] + [upload(world, *file) for file in files]
    new.files = {a["filename"]: world.cdn[a["id"]] for a in new.attachments}
    new.flags = (body.get("flags") or 0) & ~EPHEMERAL | new.flags & (EPHEMERAL | COMPONENTS_V2)
    new.allowed_mentions = body.get("allowed_mentions")
    check_message(new)
    vars(message).update(vars(new))
    return message
