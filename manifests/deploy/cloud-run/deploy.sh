#!/bin/sh
# Deploys Renewals to Cloud Run, with Cloud SQL and Pub/Sub push. It can be run again, for a new image or new settings.
#
#   sh deploy.sh PROJECT REGION SQL_INSTANCE IMAGE ENV_FILE
#
# Each NAME=value line of ENV_FILE becomes a secret that only the service's own account may read.
set -eu

usage='Usage: sh deploy.sh PROJECT REGION SQL_INSTANCE IMAGE ENV_FILE'
project=${1:?$usage} region=${2:?$usage} instance=${3:?$usage} image=${4:?$usage} settings=${5:?$usage}
here=$(dirname "$0")
account="renewals-run@$project.iam.gserviceaccount.com"

g() { gcloud --project="$project" --quiet "$@" >/dev/null; }
exists() { g "$@" 2>/dev/null; }
# A new service account cannot be given a role for up to a minute or two.
grant() {
  tries=1
  until said=$(g "$@" --member="serviceAccount:$account" 2>&1); do
    case $said in *'does not exist'*) ;; *) tries=24 ;; esac
    [ $tries -lt 24 ] || { printf '%s\n' "$said" >&2; exit 1; }
    tries=$((tries + 1))
    sleep 5
  done
}
value_of() { sed -n "s/^$1=//p" "$settings" | tail -n 1 | tr -d '\r\n' | sed "s/^\(['\"]\)\(.*\)\1\$/\2/"; }

for name in DATABASE_URL RENEWALS_SECRET_KEY GOOGLE_CLIENT_ID GOOGLE_CLIENT_SECRET; do
  [ -n "$(value_of $name)" ] || { echo "$settings must set $name." >&2; exit 1; }
done

g services enable run.googleapis.com secretmanager.googleapis.com sqladmin.googleapis.com
url=$(value_of RENEWALS_PUBLIC_URL)
[ -n "$url" ] || url="https://renewals-$(gcloud projects describe "$project" --format='value(projectNumber)').$region.run.app"
sh "$here/../../google/pubsub.sh" "$project" "$url" >/dev/null

# This account may open one database and read its own secrets. It has no right in Pub/Sub, which pushes to it.
exists iam service-accounts describe "$account" || g iam service-accounts create renewals-run
grant projects add-iam-policy-binding "$project" --role=roles/cloudsql.client \
  --condition="title=renewals,expression=resource.name=='projects/$project/instances/$instance'&&resource.service=='sqladmin.googleapis.com'"

service=$(mktemp)
trap 'rm -f "$service"' EXIT
sed -e "s|__PROJECT__|$project|; s|__SQL_INSTANCE__|$project:$region:$instance|; s|__IMAGE__|$image|; s|__URL__|$url|" \
  "$here/service.yaml" >"$service"

names=$(sed -n 's/^\([A-Z][A-Z0-9_]*\)=.*/\1/p' "$settings" | sort -u)
for name in $names; do
  # The image and service.yaml set these.
  case $name in HOST | PORT | RENEWALS_DATA_DIR | RENEWALS_DAILY_BACKUP | RENEWALS_PUBLIC_URL | PUBSUB_* | GOOGLE_APPLICATION_CREDENTIALS) continue ;; esac
  [ -n "$(value_of "$name")" ] || continue
  secret="renewals-$name"
  exists secrets describe "$secret" || g secrets create "$secret"
  grant secrets add-iam-policy-binding "$secret" --role=roles/secretmanager.secretAccessor
  # Naming the version makes a changed setting a new revision.
  version=$(value_of "$name" | gcloud --project="$project" secrets versions add "$secret" --data-file=- --format='value(name)')
  cat >>"$service" <<END
            - name: $name
              valueFrom:
                secretKeyRef: { name: $secret, key: '${version##*/}' }
END
done

g run services replace "$service" --region="$region"
echo "Renewals is at $url"
