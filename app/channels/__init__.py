"""Sending posts outside mail. Each folder here is one channel, and declares it as `CHANNEL`."""

from importlib import import_module
from pkgutil import iter_modules

from app.channels.channel import Channel

CHANNELS: dict[str, Channel] = {
    folder.name: import_module(f"{__name__}.{folder.name}").CHANNEL
    for folder in iter_modules(__path__)
    if folder.ispkg
}
