import { WrongUsage, type Command, type Reply } from '../../commands/command.js';
import { localCard } from '../../cards/local-card.js';
import { overviewCard, topicCard } from '../../commands/help.js';
import { matchCommand, parseWords } from '../../commands/parse-words.js';
import { runCommand } from '../../commands/run-command.js';
import { checkInput } from '../../commands/check-input.js';
import { commandsFor, listedGroups } from '../../commands/table.js';
import { readLedger } from '../../ledger/ledger.js';
import { actingMember } from '../../ledger/members/members.js';
import type { Services } from '../../ledger/services.js';
import { terminalMember } from '../../ledger/members/terminal-member.js';
import { redact } from '../../platform/redact.js';
import type { Provider } from '../../ports/provider.js';
import { messageOf } from '../../values/refusal.js';
import type { Invocation, ProgramCommand } from './program-command.js';
import { printable, renderCard } from './render-card.js';
import { openTerminal } from './terminal.js';
import { describeWaitingWork } from './waiting-work.js';

const FOOTER = '"renewals help COMMAND" shows its flags. Every command takes --json, and --as MEMBER to say who acts.';

export interface Program {
  version(): string;
  commands: ProgramCommand[];
  providers: readonly Provider[];
  withServices<T>(options: { leaveNoTrace: boolean }, work: (services: Services) => Promise<T>): Promise<T>;
}

/** Takes out the flags that every command has, wherever they stand before a `--`. */
function splitCommonFlags(argv: readonly string[]): { words: string[]; actingAs: string | undefined; help: boolean } {
  const common = { words: [] as string[], actingAs: undefined as string | undefined, help: false };
  const left = [...argv];
  for (let word = left.shift(); word !== undefined; word = left.shift()) {
    if (word === '--') common.words.push(word, ...left.splice(0));
    else if (word === '--help' || word === '-h') common.help = true;
    else if (word === '--as' || word.startsWith('--as=')) {
      common.actingAs = word === '--as' ? left.shift() : word.slice('--as='.length);
      if (!common.actingAs || common.actingAs.startsWith('--')) throw new WrongUsage("--as needs a member's name.");
    } else if (word !== '--json') common.words.push(word);
  }
  return common;
}

function helpReply({ commands, providers }: Program, topic: readonly string[]): Reply {
  const groups = [{ title: 'Running it', commands }, ...listedGroups('terminal', providers)];
  const all = [...commands, ...commandsFor('terminal', providers)];
  const card = topic.length > 0 ? topicCard(all, topic) : overviewCard(groups, FOOTER);
  return { card, data: all.map(({ name, summary }) => ({ name, summary })) };
}

function runFromTable(
  program: Program,
  command: Command,
  words: readonly string[],
  { terminal, actingAs }: Invocation,
): Promise<Reply> {
  const input = parseWords(command, words, false);
  checkInput(command, input);
  return program.withServices({ leaveNoTrace: command.storesNothing ?? false }, async (services) => {
    const ledger = await readLedger(services);
    const named = actingAs ?? services.config.member ?? undefined;
    const isPersonal = command.who === 'member' && !command.sameForAll && !command.storesNothing;
    const member = await (isPersonal ? terminalMember : actingMember)(ledger, named);
    let hasLeftWork = false;
    services.database.onEnqueued(() => (hasLeftWork = true));
    const reply = await runCommand(
      { services, member, surface: 'terminal', terminal },
      { command: command.name, input },
    );
    const waiting = hasLeftWork && (await describeWaitingWork(services, member, ledger.now));
    return { ...reply, card: localCard(reply.card, ledger.household.locale), afterword: waiting || reply.afterword };
  });
}

async function dispatch(
  program: Program,
  argv: readonly string[],
  invocation: Omit<Invocation, 'actingAs'>,
): Promise<Reply | null> {
  const { words, actingAs, help } = splitCommonFlags(argv);
  if (words[0] === '--version' || words[0] === '-v')
    return { card: { title: program.version(), blocks: [] }, data: { version: program.version() } };
  if (help || words.length === 0 || words[0] === 'help')
    return helpReply(program, words[0] === 'help' ? words.slice(1) : words);
  const { command, rest } = matchCommand([...program.commands, ...commandsFor('terminal', program.providers)], words);
  if ('who' in command) return runFromTable(program, command, rest, { ...invocation, actingAs });
  return command.run({ ...invocation, actingAs }, checkInput(command, parseWords(command, rest, false)));
}

/** Returns the exit code: 0 done, 1 refused or bad input, 2 wrong usage. */
export async function runCli(program: Program, argv: readonly string[]): Promise<number> {
  const json = argv.includes('--json');
  const terminal = openTerminal(json);
  try {
    const reply = await dispatch(program, argv, { terminal, json }).finally(() => terminal.close());
    if (reply) process.stdout.write(`${json ? JSON.stringify(reply.data) : renderCard(reply.card)}\n`);
    if (reply?.afterword) terminal.print(reply.afterword);
    return reply?.failed ? 1 : 0;
  } catch (error) {
    const message = redact(messageOf(error));
    if (json) process.stdout.write(`${JSON.stringify({ error: message })}\n`);
    else process.stderr.write(`${message.split('\n').map(printable).join('\n')}\n`);
    if (process.env['RENEWALS_LOG_LEVEL'] === 'debug' && error instanceof Error)
      process.stderr.write(`${redact(error.stack ?? '')}\n`);
    return error instanceof WrongUsage ? 2 : 1;
  }
}
