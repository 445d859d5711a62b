# From the top of the checkout: docker build -f manifests/deploy/Dockerfile -t renewals .
# 22 or newer, for which SQLite comes ready compiled.
ARG NODE_VERSION=22

FROM node:${NODE_VERSION}-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN node scripts/build.js --no-check \
  && npm prune --omit=dev --omit=optional --ignore-scripts \
  && sh manifests/deploy/slim.sh node_modules

FROM node:${NODE_VERSION}-bookworm-slim
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/package.json /app/LICENSE /app/
COPY --from=build /app/CHANGELOG.md /app/CHANGELOG.md
COPY --from=build /app/prisma/migrations /app/prisma/migrations
COPY --from=build /app/manifests /app/manifests
COPY --from=build /app/fixtures /app/fixtures
COPY --from=build /app/dist /app/dist
RUN ln -s /app/dist/main.js /usr/local/bin/renewals && install -d -o node -g node -m 700 /data
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 RENEWALS_DATA_DIR=/data
# The image's `node` user, by number so that an orchestrator can see that it is not root.
USER 1000:1000
# `renewals setup` writes .env here, beside the ledger.
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=60s --timeout=10s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["renewals"]
CMD ["serve"]
