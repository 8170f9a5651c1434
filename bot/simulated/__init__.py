"""The real bot against a simulated Discord (simcord): the demo and the playground."""
