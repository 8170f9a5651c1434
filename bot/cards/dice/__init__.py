"""The cards of rolls, odds, luck and proofs."""
