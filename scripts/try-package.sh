#!/usr/bin/env bash
# Packs Renewals, installs the tarball as a user would, and has it read the samples into bills and back them up.
# Flags go to `npm install`. With none, no install script runs, which is enough from Node 22.14.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

npm pack --silent --pack-destination "$scratch"
cd "$scratch"
npm install --global --prefix "$scratch" --loglevel=error "${@:---ignore-scripts}" ./renewals-*.tgz

renewals() { env -i PATH="$PATH" RENEWALS_DATA_DIR="$scratch/data" bin/renewals "$@"; }
renewals settings set currency USD
renewals import lib/node_modules/renewals/fixtures/samples
renewals tick
renewals list --all --json | grep Streamly >/dev/null
renewals backup tried.backup
echo "The package works on Node $(node --version)."
