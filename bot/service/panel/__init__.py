"""The Play panel: showing offers, keeping a player's answers, and doing what they come to."""
