"""Heavy work, done in other processes. Nothing here imports discord.py or storage, which keeps a worker small."""
