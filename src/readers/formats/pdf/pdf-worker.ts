import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { MAX_PDF_MEMORY_BYTES, MAX_PDF_PAGES, PDF_PAGES_READ } from '../../limits.js';

/** A run of text and where it stands, in points from the page's bottom left corner. */
export interface Placed {
  text: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

type Fault = 'locked' | 'broken' | 'too_long' | 'too_slow' | 'too_large' | 'crashed';

export type PdfOutcome = { pages: Placed[][] } | { fault: Fault };

// Source text, so that the same worker starts from the TypeScript sources and from the build.
const SOURCE = `
const { parentPort, workerData: { library, maxPages, first, last } } = require('node:worker_threads');
const { getDocumentProxy, getResolvedPDFJS } = require(library);
async function read(bytes) {
  const options = { verbosity: 0, isEvalSupported: false, useSystemFonts: false, disableFontFace: true };
  const pdf = await getDocumentProxy(bytes, options);
  try {
    if (pdf.numPages > maxPages) return { fault: 'too_long' };
    const pages = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      if (number > first && number <= pdf.numPages - last) continue;
      const { items } = await (await pdf.getPage(number)).getTextContent();
      pages.push(items.filter((item) => item.str?.trim()).slice(0, 10000).map(({ str, transform, width, height }) => (
        { text: str.slice(0, 1000), x: transform[4], y: transform[5], width, height }
      )));
    }
    return { pages };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
parentPort.on('message', async (bytes) => {
  await getResolvedPDFJS();
  const faultOf = (error) => ({ fault: error?.name === 'PasswordException' ? 'locked' : 'broken' });
  parentPort.postMessage(await read(bytes).catch(faultOf));
});
`;
const IDLE_MS = 5000;
const WATCH_MS = 50;

let running: Worker | null = null;
let idleTimer: NodeJS.Timeout | undefined;
let queue: Promise<unknown> = Promise.resolve();

function start(): Worker {
  const library = createRequire(import.meta.url).resolve('unpdf');
  const worker = new Worker(SOURCE, {
    eval: true,
    execArgv: [],
    workerData: { library, maxPages: MAX_PDF_PAGES, ...PDF_PAGES_READ },
    resourceLimits: { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 8 },
  });
  worker.on('error', () => running === worker && stop());
  return worker;
}

function stop(): void {
  void running?.terminate();
  running = null;
}

function runOne(bytes: Uint8Array, timeLimitMs: number): Promise<PdfOutcome> {
  clearTimeout(idleTimer);
  const worker = (running ??= start());
  const deadline = performance.now() + timeLimitMs;
  const memoryLimit = process.memoryUsage.rss() + MAX_PDF_MEMORY_BYTES;
  return new Promise((resolve) => {
    const finish = (outcome: PdfOutcome): void => {
      clearInterval(watch);
      worker.off('message', answer).off('error', crash).unref();
      idleTimer = setTimeout(stop, IDLE_MS).unref();
      resolve(outcome);
    };
    const abandon = (fault: Fault): void => {
      stop();
      finish({ fault });
    };
    // An answer may slip in between two checks, and the limit holds for it too.
    const answer = (outcome: PdfOutcome): void =>
      performance.now() > deadline ? abandon('too_slow') : finish(outcome);
    const crash = (): void => abandon('crashed');
    // Inflated streams live outside the heap that `resourceLimits` bounds.
    const watch = setInterval(() => {
      if (performance.now() > deadline) abandon('too_slow');
      else if (process.memoryUsage.rss() > memoryLimit) abandon('too_large');
    }, WATCH_MS);
    const copy = new Uint8Array(bytes);
    worker.on('message', answer).on('error', crash).postMessage(copy, [copy.buffer]);
  });
}

/** Reads in a thread of its own, which can be stopped in mid-page and gives its memory back when idle. */
export function placedTextOf(bytes: Uint8Array, timeLimitMs: number): Promise<PdfOutcome> {
  const outcome = queue.then(() => runOne(bytes, timeLimitMs));
  queue = outcome.catch(() => null);
  return outcome;
}
