import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { readMail, type ReadOptions } from '../../src/readers/mail/read-mail.js';
import { messageOf } from '../../src/values/refusal.js';
import { LABEL, scoreOf, type Label, type Score } from './score.js';

/** A folder with no labels is taken to hold no bill at all, as an office's mail nearly does. */
async function labelsIn(folder: string): Promise<Label[]> {
  const files = (await readdir(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));
  if (!files.includes('labels.jsonl')) return files.map((file) => LABEL.parse({ file, recurring: false }));
  const lines = (await readFile(join(folder, 'labels.jsonl'), 'utf8')).split('\n').filter((line) => line.trim());
  return lines.map((line) => LABEL.parse(JSON.parse(line.trim())));
}

async function scoreMail(folder: string, label: Label, options: ReadOptions): Promise<Score> {
  const raw = await readFile(join(folder, label.file));
  try {
    const { notices, reader, verdict, reason } = await readMail(raw, options);
    // A fall-back to the built-in reader must not be scored as the model's work.
    if (options.model && label.recurring && verdict === 'read' && reader !== options.model.name)
      return { outcome: 'wrong', faults: [`read by ${reader}`] };
    const score = scoreOf(label, notices);
    return score.outcome === 'wrong' && verdict !== 'read'
      ? { ...score, faults: [`${verdict} ${reason ?? ''}`.trim()] }
      : score;
  } catch (error) {
    return { outcome: label.recurring ? 'wrong' : 'left alone', faults: [messageOf(error)] };
  }
}

export async function scoreFolder(folder: string, options: ReadOptions): Promise<(Score & { file: string })[]> {
  const scores = [];
  for (const label of await labelsIn(folder))
    scores.push({ file: label.file, ...(await scoreMail(folder, label, options)) });
  return scores;
}
