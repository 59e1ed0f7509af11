# From the repository's root: docker build -f deploy/Dockerfile -t zonda .
FROM node:22-bookworm-slim AS pack
WORKDIR /source
COPY . .
RUN mkdir /packed && npm pack --pack-destination /packed

FROM node:22-bookworm-slim
# A runner's orphans become children of process 1, which has to reap them.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates tini && rm -rf /var/lib/apt/lists/*
# DAGs resolve their npm packages from here.
WORKDIR /app
COPY --from=pack /packed /packed
RUN npm init -y && npm install --ignore-scripts /packed/zonda-*.tgz zod && npm cache clean --force
ENV NODE_ENV=production PATH=/app/node_modules/.bin:$PATH
# The image's "node" user, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 4280
ENTRYPOINT ["tini", "--", "zonda"]
CMD ["server", "--host", "0.0.0.0", "--port", "4280"]
