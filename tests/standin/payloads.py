"""The world as Discord's JSON."""

import mimetypes

from tests.standin.world import ADMIN, BASIC, FILE_BYTES, PIN, snowflake

EPOCH = "2024-01-01T00:00:00+00:00"


def upload(world, name, data):
    world.cdn[key := snowflake()] = data
    links = dict.fromkeys(("url", "proxy_url"), f"http://{world.host}/cdn/{key}")
    return {"id": key, "filename": name, "size": len(data), "content_type": mimetypes.guess_type(name)[0], **links}


def user_json(world, user):
    return {"id": user.id, "username": user.name, "discriminator": "0", "avatar": None, "bot": user is world.bot}


def member_json(world, user):
    bits = (1 << 53) - 1 if user.permissions & ADMIN else user.permissions
    return {"user": user_json(world, user), "roles": [], "joined_at": EPOCH, "flags": 0, "permissions": str(bits)}


def channel_json(channel):
    data = {"id": channel.id, "type": 0, "guild_id": channel.server.id, "name": channel.name, "position": 0}
    if channel.private_thread:
        data |= {"type": 12, "parent_id": "1", "owner_id": "1", "message_count": 0, "member_count": 1}
        data["thread_metadata"] = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": EPOCH}
    return data


def server_json(world, server):
    members = [member_json(world, user) for user in (world.bot, *world.users.values())]
    guild = {"id": server.id, "name": server.name, "owner_id": world.users["owner"].id, "unavailable": False}
    guild["roles"] = [{"id": server.id, "name": "@everyone", "permissions": str(BASIC | PIN)}]
    guild["channels"] = [
        channel_json(c) for c in world.channels.values() if c.server is server and not c.private_thread
    ]
    return guild | {"members": members, "member_count": len(members)}


def message_json(world, m):
    data = {k: getattr(m, k) for k in ("id", "content", "embeds", "components", "attachments", "flags", "pinned")}
    data |= {"channel_id": m.channel.id, "author": user_json(world, world.bot), "type": 0, "timestamp": EPOCH}
    return data | {"edited_timestamp": None, "mentions": [], "mention_roles": [], "mention_everyone": False}


def interaction_json(world, reply, kind, data):
    channel, server = reply.channel, reply.channel.server
    event = {"id": reply.id, "token": reply.id, "type": kind, "data": data, "version": 1, "context": 0}
    event |= {"application_id": world.bot.id, "guild_id": server.id, "locale": "en-US", "channel_id": channel.id}
    event |= {"member": member_json(world, reply.user), "channel": channel_json(channel)}
    event |= {"app_permissions": str(channel.bot_permissions), "attachment_size_limit": FILE_BYTES}
    event |= {"authorizing_integration_owners": {"0": server.id} if server.has_bot else {"1": reply.user.id}}
    return event | ({"message": message_json(world, reply.source)} if reply.source else {})
