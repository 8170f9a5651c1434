"""The private panel on which a player does anything that is on offer, with nothing typed."""
