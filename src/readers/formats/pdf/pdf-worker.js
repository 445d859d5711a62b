import { parentPort } from 'node:worker_threads';
import { getDocumentProxy, getResolvedPDFJS } from 'unpdf';

const OPTIONS = { verbosity: 0, isEvalSupported: false, useSystemFonts: false, disableFontFace: true };

function placed({ str, transform: [a, b, , , x, y], width, height }) {
  const turn = Math.round((4 * Math.atan2(b, a)) / Math.PI);
  const [cos, sin] = [Math.cos((turn * Math.PI) / 4), Math.sin((turn * Math.PI) / 4)];
  return { text: str.slice(0, 1000), turn, x: x * cos + y * sin, y: y * cos - x * sin, width, height };
}

async function read({ bytes, maxPages, first, last }) {
  const pdf = await getDocumentProxy(bytes, OPTIONS);
  try {
    if (pdf.numPages > maxPages) return { fault: 'too_long' };
    const pages = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      if (number > first && number <= pdf.numPages - last) continue;
      const { items } = await (await pdf.getPage(number)).getTextContent();
      pages.push(
        items
          .filter((item) => item.str?.trim())
          .slice(0, 10_000)
          .map(placed),
      );
    }
    return { pages };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

await getResolvedPDFJS();
parentPort.on('message', (question) => {
  void read(question)
    .catch((error) => ({ fault: error?.name === 'PasswordException' ? 'locked' : 'broken' }))
    .then((answer) => parentPort.postMessage(answer));
});
