"""The manual's example of a scenario's file."""

from pathlib import Path

GUIDE = (Path(__file__).parents[2] / "docs/scenarios.md").read_text(encoding="utf-8")
FORD = GUIDE.split("```toml\n")[1].split("```")[0]
