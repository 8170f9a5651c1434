"""The rulings that every system shares, a file for each subject. `bot.game.referee` dispatches to them."""
