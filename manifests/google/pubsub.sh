#!/bin/sh
# Sets up a Google Cloud project for Renewals, and prints the lines to put in .env. It can be run again.
#
#   sh pubsub.sh PROJECT                             streaming pull: no public address needed
#   sh pubsub.sh PROJECT https://renewals.example    authenticated push to that address
#
# PROJECT must be the one that holds the OAuth client: Gmail publishes to no other project's topic.
set -eu

project=${1:?Usage: sh pubsub.sh PROJECT [PUBLIC_URL]}
public_url=${2:-}
topic="projects/$project/topics/renewals-gmail"

run() { gcloud --project="$project" --quiet "$@" >/dev/null; }
exists() { run "$@" 2>/dev/null; }

# A new service account is unknown to the rest of Google Cloud for up to a minute or two.
g() {
  tries=1
  until said=$(run "$@" 2>&1); do
    case $said in *'does not exist'* | *NOT_FOUND*) [ $tries -lt 24 ] || fail "$said" ;; *) fail "$said" ;; esac
    tries=$((tries + 1))
    sleep 5
  done
}

fail() {
  printf '%s\n' "$1" >&2
  case $1 in *FAILED_PRECONDITION* | *constraints/iam.*)
    printf '%s\n' >&2 '' 'Organisations made since May 2024 have two policies that stop this set-up:' \
      "  iam.allowedPolicyMemberDomains keeps Gmail's own account from publishing to the topic;" \
      '  iam.disableServiceAccountKeyCreation forbids the key that pulling needs. Push needs none.' \
      "An Organization Policy Administrator can lift them for $project. Or leave Pub/Sub out: polling needs neither."
    ;;
  esac
  exit 1
}

service_account() {
  account="$1@$project.iam.gserviceaccount.com"
  exists iam service-accounts describe "$account" || g iam service-accounts create "$1"
}

# A subscription that is idle for 31 days is removed unless it is told never to expire.
subscribe() {
  subscription="projects/$project/subscriptions/$1"
  shift
  exists pubsub subscriptions describe "$subscription" ||
    g pubsub subscriptions create "$subscription" --topic="$topic" --expiration-period=never \
      --min-retry-delay=10s --max-retry-delay=600s "$@"
}

g services enable gmail.googleapis.com calendar-json.googleapis.com pubsub.googleapis.com iam.googleapis.com
exists pubsub topics describe "$topic" || g pubsub topics create "$topic"
g pubsub topics add-iam-policy-binding "$topic" \
  --member=serviceAccount:gmail-api-push@system.gserviceaccount.com --role=roles/pubsub.publisher
echo "PUBSUB_TOPIC=$topic"

if [ -z "$public_url" ]; then
  service_account renewals-pull
  subscribe renewals-gmail
  g pubsub subscriptions add-iam-policy-binding "$subscription" \
    --member="serviceAccount:$account" --role=roles/pubsub.subscriber
  key="$PWD/renewals-pull.json"
  [ -s "$key" ] || g iam service-accounts keys create "$key" --iam-account="$account"
  echo "PUBSUB_SUBSCRIPTION=$subscription"
  echo "GOOGLE_APPLICATION_CREDENTIALS=$key"
else
  # This account holds no rights. It is only the name in which Pub/Sub signs each push.
  service_account renewals-push
  number=$(gcloud projects describe "$project" --format='value(projectNumber)')
  g iam service-accounts add-iam-policy-binding "$account" \
    --member="serviceAccount:service-$number@gcp-sa-pubsub.iam.gserviceaccount.com" \
    --role=roles/iam.serviceAccountTokenCreator
  endpoint="${public_url%/}/pubsub/gmail"
  subscribe renewals-gmail-push --push-endpoint="$endpoint" --push-auth-service-account="$account"
  g pubsub subscriptions modify-push-config "$subscription" \
    --push-endpoint="$endpoint" --push-auth-service-account="$account"
  echo "PUBSUB_PUSH_SERVICE_ACCOUNT=$account"
  echo "RENEWALS_PUBLIC_URL=${public_url%/}"
fi
