# The bot on PostgreSQL. Put TELEGRAM_BOT_TOKEN and POSTGRES_PASSWORD (letters and digits) in .env.
# Compose names the volumes after this folder, so upgrade in place: git pull && docker compose up -d --build
services:
  bot:
    build: .
    restart: unless-stopped
    env_file: .env
    volumes: ["data:/data"] # an operator's own ratings
    logging: {driver: local} # the default never rotates
    environment:
      DATABASE_URL: postgresql://touchline:${POSTGRES_PASSWORD:?set it in .env}@database/touchline
      PORT: "8080"
    # A range, so that `--scale bot=2` works once WEBHOOK_URL is set.
    ports: ["127.0.0.1:8080-8083:8080"]
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: touchline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "touchline"]
      interval: 5s

volumes:
  data:
  database:
