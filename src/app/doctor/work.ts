import { countOf } from '../../cards/blocks.js';
import { failedWork } from '../../commands/upkeep/failed-work.js';
import type { Ledger } from '../../ledger/ledger.js';
import { listMembers, type Member } from '../../ledger/members/members.js';
import { isModelCapReached } from '../../ledger/history/model-spend.js';
import type { Services } from '../../ledger/services.js';
import type { Config } from '../../platform/config/config.js';
import { formatDate } from '../../values/dates.js';
import { isDailyPassRecent, PATIENCE_MS } from '../monitoring/vitals.js';
import { fault, fine, warning, type Diagnosis } from '../../platform/setup/diagnosis.js';

const START = 'Start "renewals serve", or run "renewals tick".';

async function examineQueue({ database }: Services, ledger: Ledger, { id, isAdmin }: Member): Promise<Diagnosis[]> {
  const failed = await failedWork(ledger, { id, isOperator: isAdmin });
  const kinds = [...new Set(failed.map(({ name }) => name))].map((kind) => {
    const ofKind = failed.filter(({ name }) => name === kind);
    const cause = ofKind.find(({ error }) => error !== null)?.error ?? "The service's log has the cause.";
    const next = isAdmin ? 'Once that is mended, run "renewals jobs retry".' : 'It is tried again by itself.';
    return fault('Jobs', `${kind} is failing (${countOf(ofKind.length, 'job')}): ${cause} ${next}`);
  });
  const overdue = (await database.queue.due(ledger.db, new Date(Date.now() - PATIENCE_MS))).length;
  if (overdue > 0) return [...kinds, warning('Jobs', `${countOf(overdue, 'job')} waited for over an hour. ${START}`)];
  return kinds.length > 0 ? kinds : [fine('Jobs', 'None is failing or overdue.')];
}

function examineDailyPass(ledger: Ledger): Diagnosis {
  const { dailyPassOn } = ledger.household;
  if (!dailyPassOn) return warning('Daily pass', `It has not run yet. ${START}`);
  const last = `It last ran on ${formatDate(dailyPassOn)}.`;
  return isDailyPassRecent(ledger)
    ? fine('Daily pass', last)
    : warning('Daily pass', `${last} Deadlines may be missed. ${START}`);
}

async function examineMembers(ledger: Ledger, { slack, teams }: Config): Promise<Diagnosis[]> {
  if (!slack && !teams) return [];
  const members = await listMembers(ledger);
  const unknown = members.filter(({ slackId, teamsId }) => !(slack && slackId) && !(teams && teamsId));
  if (unknown.length === 0) return [fine('Members', 'The chat knows each of them.')];
  const names = unknown.map(({ name }) => name).join(', ');
  return [
    warning(
      'Members',
      `The chat does not know ${names}, who cannot answer cards there. Run: renewals member add NAME --${slack ? 'slack' : 'teams'} ID`,
    ),
  ];
}

export async function examineWork(services: Services, ledger: Ledger, member: Member): Promise<Diagnosis[]> {
  const { config, model } = services;
  const capped = model !== null && (await isModelCapReached(ledger));
  return [
    ...(await examineQueue(services, ledger, member)),
    examineDailyPass(ledger),
    ...(await examineMembers(ledger, config)),
    ...(capped
      ? [
          warning(
            model.title,
            'Its monthly cap is reached, so the built-in reader reads. Raise it with "renewals settings set model-cap USD".',
          ),
        ]
      : []),
  ];
}
