"""What every rule system shares: sides, units, markers, pending decisions, actions and events. Pure."""
