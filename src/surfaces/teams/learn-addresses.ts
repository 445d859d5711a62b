import { readLedger, writeLedger, type LedgerStore } from '../../ledger/ledger.js';
import { isPersonal, type Incoming } from './activity.js';
import {
  addressOf,
  CHANNEL,
  findAddress,
  forgetAddress,
  idsOf,
  memberOf,
  saveAddress,
  saveChannel,
  saveDirectChat,
  userKey,
  type Address,
} from './addresses.js';

function botWas(activity: Incoming): 'added' | 'removed' | null {
  const { type, action, membersAdded, membersRemoved, recipient } = activity;
  if (type === 'installationUpdate')
    return action?.startsWith('add') ? 'added' : action === 'remove' ? 'removed' : null;
  if (membersAdded.some(({ id }) => id === recipient?.id)) return 'added';
  return membersRemoved.some(({ id }) => id === recipient?.id) ? 'removed' : null;
}

async function learnDirectChat(store: LedgerStore, activity: Incoming): Promise<void> {
  const { from } = activity;
  if (botWas(activity) === 'removed') {
    return writeLedger(store, async (writing) => {
      for (const id of idsOf(from)) await forgetAddress(writing, userKey(id));
    });
  }
  const address = addressOf(activity);
  const known = await findAddress(await readLedger(store), userKey(from.aadObjectId ?? from.id));
  if (known?.conversationId === address.conversationId && known.serviceUrl === address.serviceUrl) return;
  await writeLedger(store, (writing) => saveDirectChat(writing, from, address));
}

/** The channel or group chat itself, and not a thread in it. */
function groupAddress(activity: Incoming): Address {
  const { conversation, channelData } = activity;
  const [unthreaded = conversation.id] = conversation.id.split(';messageid=');
  const conversationId = channelData?.settings?.selectedChannel?.id ?? unthreaded;
  return { ...addressOf(activity), conversationId, groupId: channelData?.team?.id ?? unthreaded };
}

/**
 * The first group that a member adds the bot to becomes the channel. Who added it is kept, since they may become a
 * member only afterwards. Where that was missed, as while the service was down, an admin's message there will do.
 */
async function learnGroup(store: LedgerStore, activity: Incoming): Promise<void> {
  const here = groupAddress(activity);
  const groupKey = `group:${here.groupId}`;
  const change = botWas(activity);
  if (!change && activity.type !== 'message') return;
  const settled = await findAddress(await readLedger(store), CHANNEL);
  if (!change && settled && (settled.groupId !== here.groupId || settled.serviceUrl === here.serviceUrl)) return;

  await writeLedger(store, async (writing) => {
    const channel = await findAddress(writing, CHANNEL);
    const isChannel = channel !== null && channel.groupId === here.groupId;
    if (change === 'removed') {
      for (const key of isChannel ? [groupKey, CHANNEL] : [groupKey]) await forgetAddress(writing, key);
      return;
    }
    if (isChannel) return saveAddress(writing, CHANNEL, { ...channel, serviceUrl: here.serviceUrl });
    const { id, aadObjectId } = activity.from;
    if (change === 'added') await saveAddress(writing, groupKey, { ...here, addedBy: { id, aadObjectId } });
    if (channel) return;
    const added = await findAddress(writing, groupKey);
    const member = await memberOf(writing, added?.addedBy ?? activity.from);
    if (added ? member : member?.isAdmin) await saveChannel(writing, added ?? here);
  });
}

export function learnAddresses(store: LedgerStore, activity: Incoming): Promise<void> {
  if (isPersonal(activity)) return learnDirectChat(store, activity);
  const { conversationType, isGroup } = activity.conversation;
  return conversationType || isGroup ? learnGroup(store, activity) : Promise.resolve();
}
