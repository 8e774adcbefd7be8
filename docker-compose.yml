# A trial: `docker compose up`, then open the sign-in link that it prints.
# Every mail is caught by Mailpit, at http://127.0.0.1:8025.
#
# For real games: copy `.env.example` to `.env`, fill it in, and run `docker compose up -d`.
name: turnpost

services:
  app:
    build: .
    restart: unless-stopped
    init: true
    # Open requests get 20 seconds, and then the mail in hand is finished.
    stop_grace_period: 90s
    depends_on:
      postgres:
        condition: service_healthy
    ports:
      - "127.0.0.1:8000:8000"
    env_file:
      - path: .env
        required: false
    environment:
      TURNPOST_DATA_DIR: /data
      TURNPOST_BASE_URL: ${TURNPOST_BASE_URL:-http://127.0.0.1:8000}
      TURNPOST_SMTP_URL: ${TURNPOST_SMTP_URL:-smtp://mailpit:1025}
      # The proxy arrives from Docker's own network. Unless it is believed, all visitors are one.
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-172.16.0.0/12,192.168.0.0/16}
      TURNPOST_DATABASE_URL: ${TURNPOST_DATABASE_URL:-postgresql://turnpost@postgres/turnpost}
      # Apart from the URL, so that it needs no percent-encoding.
      PGPASSWORD: ${POSTGRES_PASSWORD:-turnpost}
    volumes:
      - data:/data

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: turnpost
      # Postgres reads this at its first start only.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-turnpost}
    healthcheck:
      # Over TCP: the server that sets up a new database answers on the socket, and then stops.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=turnpost"]
      interval: 3s
      retries: 20
    volumes:
      - postgres:/var/lib/postgresql/data

  caddy:
    image: caddy:2-alpine
    profiles: [https]
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    environment:
      TURNPOST_BASE_URL: ${TURNPOST_BASE_URL:-}
      UPSTREAM: app:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data

  # For trials only: whoever reads these mails can sign in as anyone and sees every hand.
  mailpit:
    image: axllent/mailpit:v1.27
    # Not a profile: this also removes the Mailpit that a trial has left running.
    scale: ${MAILPIT:-1}
    command: ["--disable-version-check", "--smtp-disable-rdns"]
    ports:
      - "127.0.0.1:8025:8025"

volumes:
  caddy:
  data:
  postgres:
