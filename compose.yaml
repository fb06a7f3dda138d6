# Settings go into a file named .env beside this one; see docs/deployment.md.
# `${NAME:+text}` gives the text only if NAME is set.
name: tabletally

services:
  tabletally:
    build: .
    command: ["serve", "--workers", "${TABLETALLY_WORKERS:-1}"]
    environment:
      TABLETALLY_ADDRESS: ${TABLETALLY_ADDRESS:-}
      TABLETALLY_URL: ${TABLETALLY_DOMAIN:+https://${TABLETALLY_DOMAIN}}
      # Docker gives Caddy an address in one of these networks.
      TABLETALLY_PROXIES: ${TABLETALLY_DOMAIN:+10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
      DATABASE_URL: ${POSTGRES_PASSWORD:+postgres://tabletally@database/tabletally}
      # Outside the URL, a password needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:-}
    ports:
      # With a domain, other machines must come through Caddy.
      - "${TABLETALLY_DOMAIN:+127.0.0.1:}${TABLETALLY_PORT:-8000}:8000"
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy
        required: false
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    init: true
    restart: unless-stopped

  database:
    profiles: [https]
    image: postgres:17
    environment:
      POSTGRES_USER: tabletally
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the first start answers on its Unix socket before it is ready.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "tabletally"]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

  caddy:
    profiles: [https]
    image: caddy:2
    environment:
      TABLETALLY_DOMAIN: ${TABLETALLY_DOMAIN:-}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [tabletally]
    restart: unless-stopped

volumes:
  data:
  database:
  certificates:
