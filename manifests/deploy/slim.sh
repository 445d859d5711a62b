#!/bin/sh
# Removes from an installed node_modules what Renewals never loads: sh slim.sh node_modules
set -eu
cd "${1:?Usage: sh slim.sh NODE_MODULES}"

find googleapis/build/src/apis -mindepth 1 -maxdepth 1 ! -name gmail ! -name calendar -exec rm -r {} +
find @prisma/client/runtime -name 'query_compiler_*' ! -name '*_small_bg.sqlite*' ! -name '*_small_bg.postgresql*' -delete
rm -rf better-sqlite3 better-sqlite3-13/deps better-sqlite3-13/src
find better-sqlite3-13/prebuilds -type f ! -name 'linux-*' -delete
find . -type f \( -name '*.map' -o -name '*.d.ts' -o -name '*.d.mts' -o -name '*.d.cts' \) -delete
