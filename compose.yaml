# Copy .env.example to .env and put the token in it. Then:
#   docker compose up -d --build                       on SQLite
#   docker compose --profile postgres up -d --build    on PostgreSQL
# The bot waits for PostgreSQL by itself.
name: umpire

services:
  bot:
    build: .
    env_file: .env
    volumes:
      - data:/data
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local # Rotated, unlike the default.
    # Discord resets a token after 1,000 logins in a day, and Docker alone would retry at least once a minute.
    # So a container starts the bot at most once in five minutes. `restart: on-failure` would not survive a reboot.
    restart: unless-stopped
    command:
      - sh
      - -c
      - |
        too_soon() { find /tmp -maxdepth 1 -name started -mmin -5 | grep -q .; }
        too_soon && echo "The bot was started less than five minutes ago. Waiting, to spare Discord's login limit."
        while too_soon; do sleep 2; done
        touch /tmp/started && exec umpire serve

  postgres:
    profiles: [postgres]
    image: postgres:15-bookworm
    environment:
      POSTGRES_USER: umpire
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-} # Without one, PostgreSQL says so and does not start.
    volumes:
      - postgres:/var/lib/postgresql/data
    logging:
      driver: local
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, umpire]
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
