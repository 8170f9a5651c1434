"""What every card is made of: Discord's limits, Markdown, ids and pictures."""
