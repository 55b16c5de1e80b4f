# Set PIQUET_DOMAIN and POSTGRES_PASSWORD (letters and digits), then: docker compose --file docker/compose.yaml up -d
# The fault drills in tests/faults read the commands below and run them as processes.
name: piquet

x-piquet: &piquet
  build: {context: .., dockerfile: docker/Dockerfile}
  restart: unless-stopped
  volumes: ["home:/data"]
  environment:
    PIQUET_URL: https://${PIQUET_DOMAIN:?}
    DATABASE_URL: postgres://piquet:${POSTGRES_PASSWORD:?}@postgres/piquet
    CELERY_BROKER_URL: redis://redis
    EMAIL_URL: ${EMAIL_URL:-}
    # With no value, these are passed on only if they are set.
    EMAIL_FROM:
    PIQUET_BACKGROUND_REVIEWS:
    # Only the proxy can reach the web service, so its word on the client's address is good.
    FORWARDED_ALLOW_IPS: "*"
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  migrate:
    <<: *piquet
    restart: "no"
    command: piquet prepare
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *piquet
    # Idle connections outlast the proxy's two minutes, so none is closed just as the proxy sends a request on it.
    command: uvicorn piquet_site.asgi:application --host 0.0.0.0 --port 8000 --workers 2 --no-access-log --log-level warning --timeout-graceful-shutdown 3 --timeout-keep-alive 130 --http h11 --ws websockets-sansio --ws-per-message-deflate false --ws-max-size 1048576 --ws-ping-interval 10 --ws-ping-timeout 10
    healthcheck:
      test: python -c "import urllib.request as r; r.urlopen('http://localhost:8000/healthz?only=web')"

  worker:
    <<: *piquet
    command: celery --app piquet_site worker --pool threads --concurrency 8 --without-gossip --without-mingle
    healthcheck: &sweeping
      test: python -c "import urllib.request as r; r.urlopen(r.Request('http://web:8000/healthz', headers={'Host':'localhost'}))"

  # The expert's moves and the reviews of games. It computes in child processes.
  thinker:
    <<: *piquet
    command: celery --app piquet_site worker --queues thinking --hostname thinker@%h --pool threads --concurrency 2 --prefetch-multiplier 1 --without-gossip --without-mingle
    healthcheck: *sweeping

  beat:
    <<: *piquet
    command: celery --app piquet_site beat
    healthcheck: *sweeping

  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: piquet
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck:
      test: pg_isready --host localhost --username piquet
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that the sweep cannot send again.
    command: redis-server --save "" --appendonly no
    healthcheck:
      test: redis-cli ping
      interval: 5s

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    environment:
      PIQUET_DOMAIN: ${PIQUET_DOMAIN:?}
    depends_on:
      web: {condition: service_healthy}

volumes:
  home:
  postgres:
  certificates:
