"""A club's own scenarios, as TOML files. docs/scenarios.md describes the format."""
