import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * It writes down its calls, knows of no resource, and keeps each secret and the service that it is given. A new service
 * account is unknown until somebody has slept. `POLICY` names what the organisation forbids: `members` or `keys`.
 */
const GCLOUD = `#!/bin/sh
echo "$*" >>calls
refuse() { echo "ERROR: $1" >&2; exit 1; }
case "\${POLICY:-} $*" in
  *projects\\ describe*) echo 42 ;;
  *describe*) exit 1 ;;
  members*gmail-api-push*) refuse 'FAILED_PRECONDITION: A user named in the policy is not of a permitted customer.' ;;
  keys*keys\\ create*) refuse 'FAILED_PRECONDITION: Key creation is not allowed on this service account.' ;;
  *service-accounts\\ create*) : >new-account ;;
  *add-iam-policy-binding*renewals-*@*) [ ! -e new-account ] || refuse 'Service account does not exist.' ;;
  *versions\\ add*) cat >"$5"; echo "projects/42/secrets/$5/versions/7" ;;
  *services\\ replace*) cp "$6" service.yaml ;;
esac
`;

/** Puts a stand-in for `gcloud` in the folder, and gives the PATH under which a script run there finds it first. */
export function installGcloud(folder: string) {
  writeFileSync(join(folder, 'gcloud'), GCLOUD, { mode: 0o755 });
  writeFileSync(join(folder, 'sleep'), '#!/bin/sh\nrm -f new-account\n', { mode: 0o755 });
  return `${folder}:/usr/bin:/bin`;
}
