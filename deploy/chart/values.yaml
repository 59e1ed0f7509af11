# Required. An image built from deploy/Dockerfile, with the npm packages that your DAGs import.
image: ""

# Required. A Secret with ZONDA_DATABASE_URL, ZONDA_SECRET_KEY and, if you use Redis, ZONDA_REDIS_URL.
settingsSecret: ""

# Other settings, such as ZONDA_PUBLIC_URL.
env: {}

server:
  replicas: 2
  # A Secret with ZONDA_ADMIN_TOKEN. Workers never get it.
  adminSecret: ""
  resources:
    requests: { cpu: 100m, memory: 256Mi }

worker:
  replicas: 2
  queues: [default]
  concurrency: 16
  # As long as your longest task: a worker drains, and is then killed.
  drainSeconds: 3600
  resources:
    requests: { cpu: 500m, memory: 1Gi }

# Servers deploy the DAGs of a git repository as it changes. Without this, run `zonda deploy` from CI.
gitSync:
  enabled: false
  image: registry.k8s.io/git-sync/git-sync:v4.4.0
  repo: ""
  ref: main
  # The DAG folder, from the repository's root.
  folder: dags
  period: 30s
  # A Secret with GITSYNC_USERNAME and GITSYNC_PASSWORD, for a private repository.
  credentialsSecret: ""
