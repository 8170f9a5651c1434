"""Slash commands, buttons and autocomplete. Thin: read the options, call the service, show the card."""
