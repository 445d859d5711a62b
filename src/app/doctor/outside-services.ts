import type { Config } from '../../platform/config/config.js';
import type { Check } from '../../surfaces/chat/check.js';
import type { MicrosoftCloud } from '../../surfaces/teams/microsoft-token.js';
import { examine, fault, fine, warning, type Diagnosis } from '../../platform/setup/diagnosis.js';
import { MODEL_PROVIDERS, PROVIDERS } from '../providers.js';

function fromChecks(checks: Check[]): Diagnosis[] {
  return checks.map(({ name, ok, detail }) => (ok ? fine : fault)(name, detail));
}

export async function examineSlack({ slack }: Config): Promise<Diagnosis[]> {
  if (!slack) return [];
  return examine('Slack', async () =>
    fromChecks(await (await import('../../surfaces/slack/check-slack.js')).checkSlack(slack)),
  );
}

export async function examineTeams({ teams }: Config, cloud?: MicrosoftCloud): Promise<Diagnosis[]> {
  if (!teams) return [];
  return examine('Teams', async () =>
    fromChecks(await (await import('../../surfaces/teams/check-teams.js')).checkTeams(teams, cloud)),
  );
}

export async function examineOutsideServices(config: Config): Promise<Diagnosis[]> {
  const found = await Promise.all([
    examineSlack(config),
    examineTeams(config),
    ...[...PROVIDERS, ...MODEL_PROVIDERS].flatMap((provider) => provider.examine?.(config) ?? []),
  ]);
  const noChat =
    'None is connected, so cards show only on the page. Slack or Teams is set up there, under Connections.';
  return [...found.flat(), ...(config.slack || config.teams ? [] : [warning('Chat', noChat)])];
}
