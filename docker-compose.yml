# `docker compose up --build` serves http://localhost:8000, and shows its mail at http://localhost:8025.
# For a real site, put the settings of docs/operating.md in a file named .env beside this one.
name: stealtheflag

x-site: &site
  build: .
  init: true
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://stealtheflag:${POSTGRES_PASSWORD:-stealtheflag}@postgres:5432/stealtheflag
    REDIS_URL: redis://redis:6379/0
    EMAIL_URL: "${EMAIL_URL:-}"
    STF_MAIL_CATCHER: smtp://mail:1025
    STF_BASE_URL: ${STF_BASE_URL:-http://localhost:8000}
    STF_PROXY_COUNT: "${STF_PROXY_COUNT:-1}"
    STF_DATA_DIR: /data
  volumes:
    # Holds the backups and the generated secret key, which every process must share.
    - data:/data
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }
  logging: &logging
    driver: local

services:
  migrate:
    <<: *site
    command: [stealtheflag, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  # daphne. Scale it with `docker compose up -d --scale web=4`.
  web:
    <<: *site
    command: [stealtheflag, web, --host, 0.0.0.0, --port, "8000"]
    deploy: { replicas: 2 }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
      interval: 10s
      timeout: 8s
      start_period: 60s

  worker:
    <<: *site
    command: [stealtheflag, worker, --heartbeat, /tmp/heartbeat]
    healthcheck:
      test: [CMD-SHELL, find /tmp/heartbeat -mmin -1 | grep -q .]
      interval: 10s
      start_period: 60s

  # Spreads requests and sockets over every web container, and gets a certificate for an https STF_BASE_URL.
  proxy:
    image: caddy:2.11-alpine
    # Caddy would take a slash at the end of the address for a path, and serve no other.
    command: [sh, -c, 'SITE=$$(echo $$SITE | sed "s|/*$$||") exec caddy run --config /etc/caddy/Caddyfile']
    environment:
      SITE: ${PROXY_ADDRESS:-${STF_BASE_URL:-http://localhost:8000}}
    restart: unless-stopped
    ports:
      # Behind an outer proxy only this machine gets in, since whoever does is believed about his address.
      - ${LISTEN_ADDRESS:-${PROXY_ADDRESS:+127.0.0.1}}:${HTTP_PORT:-8000}:${HTTP_PORT:-8000}
      - ${LISTEN_ADDRESS:-${PROXY_ADDRESS:+127.0.0.1}}:${HTTPS_PORT:-8443}:${HTTPS_PORT:-8443}
    configs:
      - { source: caddyfile, target: /etc/caddy/Caddyfile }
    volumes:
      - certificates:/data
    depends_on:
      web: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/config/"]
      interval: 10s
    logging: *logging

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    command: [postgres, -c, max_connections=200, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    shm_size: 256mb
    environment:
      POSTGRES_USER: stealtheflag
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-stealtheflag}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that first sets up the volume listens on its socket alone.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, stealtheflag]
      interval: 5s
      start_period: 60s
    logging: *logging

  # Carries only hints and rate counts, so it keeps nothing on disk.
  redis:
    image: redis:7.4-alpine
    restart: unless-stopped
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    logging: *logging

  # Catches the mail of an http site that has no EMAIL_URL. It shows reset links, so only this machine may read it.
  mail:
    image: axllent/mailpit:v1.27
    restart: unless-stopped
    ports:
      - 127.0.0.1:8025:8025
    healthcheck:
      test: [CMD, /mailpit, readyz]
      interval: 10s
    logging: *logging

configs:
  caddyfile:
    content: |
      {
        # Its reports of failed requests would quote their addresses, and so invitation and reset links.
        log {
          format filter {
            request>uri delete
            request>headers delete
          }
        }
        # Passes on what an outer proxy says. The site believes only as many as STF_PROXY_COUNT names.
        servers {
          trusted_proxies static 0.0.0.0/0 ::/0
        }
      }
      {$$SITE} {
        request_body {
          max_size 1MB
        }
        reverse_proxy {
          dynamic a web 8000 {
            refresh 2s
            versions ipv4
          }
          lb_try_duration 5s
        }
      }

volumes:
  certificates:
  data:
  postgres:
