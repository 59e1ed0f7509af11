apiVersion: v2
name: zonda
description: Zonda's servers and workers, on a PostgreSQL that you provide.
type: application
version: 0.1.0
appVersion: 0.1.0
