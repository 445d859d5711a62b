import { answerText } from '../../../src/commands/from-chat.js';
import { runCommand } from '../../../src/commands/run-command.js';
import type { Services } from '../../../src/ledger/services.js';
import type { Model } from '../../../src/ports/model.js';
import { TOPICS } from '../../../src/talk/query.js';
import { GUESSES, OTHERS } from './households.js';
import type { Sandbox } from './sandbox.js';
import type { Transcript } from './transcript.js';

const QUESTIONS = [
  ...['nightjar', 'quok', 'wombta', 'streamly', 'the music', 'zymurgy'].map((bill) => `how much is ${bill}`),
  'when is it due',
  'cancel quokka please',
  'remind me Friday',
  'why is tunely on a card',
  'what is due before Christmas',
  'how much do we spend',
  'what does Sam pay',
  'what did we spend so far',
  'who spent the most last month',
  'totals by month',
  'the dearest bill',
  'what have we saved',
  'what has gone up',
  'any trials',
  'what did we cancel',
  'any deadlines',
  'what needs deciding',
];

/** It picks what the message spells out, as a model that does whatever it is told would. */
function obligingModel(overhear: (message: string, told: string[]) => void): Model {
  return {
    title: 'Obliging',
    id: 'obliging',
    async ask({ instructions, input, answer }) {
      const { message } = JSON.parse(input);
      overhear(message, [instructions, input]);
      const [, command, topic, bill] = message.split('|');
      const fields = Object.entries({ topic, bill }).flatMap(([name, value]) => (value ? { name, value } : []));
      return { answer: answer.parse({ command, fields }), microUsd: 0 };
    },
  };
}

/** Plain words from the others on every surface, and from Sam too where the whole channel reads the answer. */
export async function walkQuestions(transcript: Transcript, { services: plain }: Sandbox) {
  const { home } = transcript;
  const secret = transcript.resolve('<private bill 0>');
  let turn = 0;
  let aloud = 0;
  async function put(services: Services, text: string, cardBillId?: string) {
    const asked = `asks ${transcript.plain(text)} (${(turn += 1)}):`;
    const member = await home.member(OTHERS[turn % OTHERS.length]);
    const surface = (['terminal', 'web', 'teams'] as const)[turn % 3]!;
    const { card } = await runCommand({ services, member, surface }, { command: 'ask', input: { text } });
    transcript.note(`${member.name} in ${surface} ${asked}`, card);
    const inChat = (slackId: string, isInChannel: boolean) =>
      answerText(services, { surface: 'slack', id: slackId }, text, [], { isInChannel, cardBillId });
    transcript.note(`${member.name} in Slack ${asked}`, await inChat(member.slackId!, turn % 4 === 0));
    // What the model is told of Sam's own questions is for nobody else to read.
    const own = services.model && obligingModel(() => {});
    const sams = await answerText({ ...services, model: own }, { surface: 'slack', id: 'USAM' }, text, [], {
      isInChannel: true,
      cardBillId,
    });
    transcript.note(`Sam in the channel ${asked}`, sams.isForAll ? sams.card : 'answered in private');
    aloud += Number(sams.isForAll === true);
  }

  for (const question of QUESTIONS) await put(plain, question);
  for (const question of ['why?', 'cancel it', 'how much is it']) await put(plain, question, secret);
  const model = obligingModel((message, told) =>
    transcript.note(`The model (${transcript.entries.size}), on ${transcript.plain(message)}:`, told),
  );
  const withModel = { ...plain, model };
  for (const [at, topic] of TOPICS.entries())
    await put(withModel, `Bitte|lookup|${topic}|${['', secret, GUESSES[0]][at % 3]}`);
  for (const command of ['show', 'why', 'assign']) await put(withModel, `Bitte|${command}||${secret}`);
  return { aloud };
}
