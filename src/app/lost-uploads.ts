import { plainCard } from '../cards/blocks.js';
import { writeLedger } from '../ledger/ledger.js';
import { listMembers } from '../ledger/members/members.js';
import type { Services } from '../ledger/services.js';
import { tell } from '../outbox/messages.js';
import type { JobKind } from '../platform/jobs/job.js';
import { sweepScratch, type LostUpload } from '../platform/files/scratch.js';

async function tellOfLoss(services: Services, { id, memberId, names }: LostUpload): Promise<void> {
  const card = plainCard(
    'Your upload was interrupted',
    `Renewals stopped before it had finished with ${names.length > 0 ? names.join(', ') : 'the files that you put on the page'}, and has deleted its copies.`,
    'Please upload again. Whatever it had already imported will not count twice.',
  );
  await writeLedger(services, async (writing) => {
    const isMember = (await listMembers(writing)).some((member) => member.id === memberId);
    if (isMember) await tell(writing, { key: `upload-lost:${id}`, to: memberId, card });
  });
}

/** Removes the copies that a crash left, and tells whoever was uploading. */
export function lostUploadsJob(services: Services): JobKind {
  const sweep = (): LostUpload[] => sweepScratch(services.config.dataDir);
  return {
    name: 'uploads.lost',
    async run() {
      for (const upload of sweep()) {
        await tellOfLoss(services, upload);
        upload.forget();
      }
    },
    pending: async () => (sweep().length > 0 ? ['all'] : []),
  };
}
