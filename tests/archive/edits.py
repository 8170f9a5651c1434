"""Editing a file, one value at a time."""


def changes(holder, keys=None, skip=()):
    """Changes each value under `holder` in turn, for as long as it takes to ask for the next."""
    for key in keys or (list(holder) if isinstance(holder, dict) else range(len(holder))):
        if key in skip:
            continue
        value = holder[key]
        if isinstance(value, dict | list):
            yield from changes(value, skip=skip)
        elif value is not None:
            holder[key] = not value if isinstance(value, bool) else value + ("7" if isinstance(value, str) else 1)
            yield key
            holder[key] = value
