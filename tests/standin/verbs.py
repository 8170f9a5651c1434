"""What users do. Each verb returns the Reply once it is acknowledged, or once Discord's 3 seconds are up."""

import asyncio

from tests.standin.forms import command_data, component
from tests.standin.payloads import interaction_json
from tests.standin.world import ACK_SECONDS, Reply

_COMMAND, _COMPONENT, _AUTOCOMPLETE, _FORM = 2, 3, 4, 5


class Verbs:
    def __init__(self, world, gateway):
        self.world, self.gateway = world, gateway

    async def slash(self, user, channel, command, /, **options):
        """Attachment options are (file name, bytes); user and channel options are the objects."""
        return await self._interact(_COMMAND, user, channel, command_data(self.world, user, command, options))

    async def autocomplete(self, user, channel, command, option, /, **typed):
        """The choices are the reply's data["choices"]."""
        data = command_data(self.world, user, command, {option: ""} | typed, option)
        return await self._interact(_AUTOCOMPLETE, user, channel, data)

    async def click(self, user, message, label_or_id):
        data = {"component_type": 2, "custom_id": component(user, message, 2, label_or_id)["custom_id"]}
        return await self._interact(_COMPONENT, user, message.channel, data, message)

    async def select(self, user, message, placeholder_or_id, *values):
        menu = component(user, message, 3, placeholder_or_id)
        assert set(values) <= {option["value"] for option in menu["options"]}, f"{values} are not all offered"
        assert menu.get("min_values", 1) <= len(values) <= menu.get("max_values", 1), "wrong number of values"
        data = {"component_type": 3, "custom_id": menu["custom_id"], "values": values}
        return await self._interact(_COMPONENT, user, message.channel, data, message)

    async def submit(self, shown, texts):
        """Submit the modal that `shown` opened, with its text inputs given by custom_id."""
        assert shown.ack_type == 9, "no modal was shown"
        inputs = [{"type": 4, "custom_id": key, "value": text} for key, text in texts.items()]
        data = {"custom_id": shown.data["custom_id"], "components": [{"type": 18, "component": i} for i in inputs]}
        return await self._interact(_FORM, shown.user, shown.channel, data, shown.source)

    def deliver(self, reply):
        """Send the interaction to the bot. Called for one that was already sent, it is Discord repeating itself."""
        self.gateway.dispatch(reply.channel.server.shard, "INTERACTION_CREATE", reply.event)

    async def answered(self, reply):
        too_late = asyncio.get_running_loop().call_later(ACK_SECONDS, reply.release)
        await reply.acknowledged
        too_late.cancel()
        return reply

    async def _interact(self, kind, user, channel, data, source=None):
        reply = Reply(user, channel, source)
        reply.event = interaction_json(self.world, reply, kind, data)
        self.world.replies[reply.id] = reply
        self.deliver(reply)
        return await self.answered(reply)
