import { plainCard } from '../../../cards/blocks.js';
import { storePart, whyNotTheirs } from '../../../household/setup-parts.js';
import { fault, fine } from '../../../platform/setup/diagnosis.js';
import type { SetupPart } from '../../../platform/setup/part.js';
import { valuesOf } from '../../../platform/setup/settings.js';
import { teamsPackage } from '../../teams/teams-package.js';
import { messageOf, Refusal } from '../../../values/refusal.js';
import { refusalView } from '../access/admit.js';
import { readFields } from '../access/session.js';
import { sendView } from '../parts/view.js';
import { setupPath, withQuery } from '../paths.js';
import { keepReply, type PageContext, type Visit } from '../site.js';
import { PageDialogue } from './page-dialogue.js';
import { PageSettings } from './page-settings.js';

const from = '/connections';

export function partOf({ site }: Visit, name: string): SetupPart {
  const part = site.parts.find((each) => each.name === name);
  if (!part) throw new Refusal('There is no such thing to set up.');
  return part;
}

export const dialogueKey = ({ sessionId }: Visit, { name }: SetupPart): string => `${sessionId} ${name}`;

async function runSteps({ site, services, member }: Visit, part: SetupPart, dialogue: PageDialogue): Promise<void> {
  const settings = new PageSettings(services.config.variables);
  try {
    await part.run({ dialogue, settings });
    if (!settings.changes) return;
    await storePart(services, member.id, part, valuesOf(settings.changes));
    await site.followSettings();
    dialogue.report(fine(part.title, 'It is saved, and in use.'));
  } catch (error) {
    if (!(error instanceof Refusal)) services.log.error({ err: error }, 'A step of set-up failed');
    dialogue.report(fault(part.title, messageOf(error)));
  } finally {
    dialogue.end();
  }
}

async function nextPath(visit: Visit, part: SetupPart, sent: URLSearchParams): Promise<string> {
  const { site, services, member } = visit;
  if (sent.has('remove')) {
    await storePart(services, member.id, part, {});
    await site.followSettings();
    return withQuery(from, { reply: keepReply(visit, { card: plainCard(`${part.title} is removed`), from }) });
  }
  const objection = whyNotTheirs(services.config, member, part);
  if (objection) throw new Refusal(objection);
  if (sent.has('_screen')) site.dialogues.get(dialogueKey(visit, part))?.take(sent);
  else {
    const dialogue = new PageDialogue();
    site.dialogues.set(dialogueKey(visit, part), dialogue);
    void runSteps(visit, part, dialogue);
  }
  return setupPath(part.name);
}

/** Begins a part's steps, answers the one in hand, or removes the part. */
export async function takeSetup(c: PageContext): Promise<Response> {
  const { visit } = c.var;
  try {
    return c.redirect(await nextPath(visit, partOf(visit, c.req.param('id') ?? ''), await readFields(c)), 303);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return sendView(c, refusalView(error.message, from, 422));
  }
}

/** It holds no secret. */
export async function sendTeamsPackage(c: PageContext): Promise<Response> {
  const { teams, publicUrl } = c.var.visit.services.config;
  return c.body(Buffer.from(await teamsPackage(teams?.appId, publicUrl)), 200, {
    'content-type': 'application/zip',
    'content-disposition': 'attachment; filename="renewals-teams.zip"',
  });
}
