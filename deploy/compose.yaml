# One machine: PostgreSQL, Redis, a server and two workers. docs/containers.md says how to start it.
# The database is reached without TLS, since the containers' network does not leave the machine.
x-zonda: &zonda
  image: zonda
  restart: unless-stopped
  read_only: true
  # Docker would otherwise let no program run from there, such as a script of a DAG's.
  tmpfs: ["/tmp:exec,mode=1777"]
  environment: &settings
    HOME: /tmp
    ZONDA_DATABASE_URL: postgres://zonda:${POSTGRES_PASSWORD:?Set it in deploy/.env}@postgres/zonda?sslmode=disable
    ZONDA_REDIS_URL: redis://redis
    ZONDA_SECRET_KEY: ${ZONDA_SECRET_KEY:?Set it in deploy/.env}
    ZONDA_PUBLIC_URL: ${ZONDA_PUBLIC_URL:-http://127.0.0.1:4280}
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: zonda
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env}
    stop_grace_period: 1m
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP, since the image's first start listens on a socket only, and then restarts.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, zonda]
      interval: 2s
      retries: 30

  # It only delivers, so it keeps nothing.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --maxmemory-policy, noeviction, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

  server:
    <<: *zonda
    environment:
      <<: *settings
      ZONDA_ADMIN_TOKEN: ${ZONDA_ADMIN_TOKEN:?Set it in deploy/.env}
    # Without one, Podman kills at once.
    stop_grace_period: 30s
    ports: ["127.0.0.1:4280:4280"]
    healthcheck:
      # With no spaces, at which Podman would split it.
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4280/health/ready').then((r)=>process.exit(r.ok?0:1))"]
      interval: 10s
      # A migration may take minutes.
      start_period: 10m

  worker:
    <<: *zonda
    command: [worker]
    # As long as your longest task: a worker drains, and is then killed.
    stop_grace_period: 1h
    deploy:
      replicas: 2

volumes:
  database:
