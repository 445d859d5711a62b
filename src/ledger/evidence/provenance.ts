import type { Rows } from '../../platform/database/database.js';
import type { Provenance } from '../../bills/evidence.js';
import { isFreeMailDomain, senderOf } from '../../values/addresses.js';
import type { Couriers } from '../../values/notice.js';
import type { Ledger } from '../ledger.js';
import { parseStored } from '../stored.js';

type StoredMail = Pick<Rows.Mail, 'sender' | 'authentication' | 'courier' | 'arrival'>;

/** Those who have left count too, so that what they forwarded stays in the ledger. */
async function memberAddresses({ db }: Ledger): Promise<string[]> {
  const members = await db.member.findMany({ select: { email: true } });
  const mailboxes = await db.source.findMany({ where: { kind: 'mailbox' }, select: { key: true } });
  return [...members.flatMap(({ email }) => email ?? []), ...mailboxes.map(({ key }) => key)].map((one) =>
    one.toLowerCase(),
  );
}

/** Tells where each of these mails came from, seeing through members' forwards and the household's own groups. */
export async function provenanceFinder(
  ledger: Ledger,
  mails: readonly StoredMail[],
): Promise<(mail: StoredMail) => Provenance> {
  const addresses = mails.some(({ courier }) => courier !== null) ? await memberAddresses(ledger) : [];
  const domains = addresses.filter((address) => !isFreeMailDomain(address)).map(senderOf);
  return ({ sender, authentication, courier, arrival }) => {
    const { group, forwarder }: Couriers = courier === null ? {} : parseStored<Couriers>(courier);
    const unproven = { sender, authentication: 'unknown', isVouched: false } as const;
    if (group && !(group.isProven && domains.includes(senderOf(group.address))))
      return { ...unproven, courier: group.address };
    if (forwarder) {
      const isVouched = forwarder.isProven && addresses.includes(forwarder.address);
      return { ...unproven, courier: forwarder.address, isVouched };
    }
    const isProven = (group?.verdict ?? authentication) === 'pass';
    return { sender, authentication: isProven ? 'pass' : 'unknown', courier: null, isVouched: arrival === null };
  };
}

export async function latestArrival({ db }: Ledger): Promise<number> {
  return (await db.mail.aggregate({ _max: { arrival: true } }))._max.arrival ?? 0;
}
