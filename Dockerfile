FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/umpire
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY storage storage
RUN /opt/umpire/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data umpire \
    && install --directory --owner umpire --group umpire /data
COPY --from=build /opt/umpire /opt/umpire
ENV PATH=/opt/umpire/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    UMPIRE_DATABASE=/data/umpire.db
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["umpire", "health"]
# No shell, so that SIGTERM reaches the bot and it finishes what is in hand.
CMD ["umpire", "serve"]
