// Node takes longer to find and link a few hundred small modules than to run a terminal command, so the program, and the
// libraries that every command needs, are joined into a few files. Every other package is loaded from node_modules.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root } from './project.js';
import { ADAPTER } from './sqlite-adapter.js';

const JOINED = /^(zod$|@prisma\/(client\/runtime\/|driver-adapter-utils|debug|client-runtime-utils))/;
const SOURCES = join(root, 'src');

/**
 * @param {string} output
 * @returns {import('esbuild').Plugin}
 */
function joiningPlugin(output) {
  return {
    name: 'renewals',
    setup(build) {
      build.onResolve({ filter: /^[^./]/ }, ({ path, kind }) => {
        if (path === '@prisma/client/runtime/client') return { path: join(root, 'node_modules', `${path}.mjs`) };
        return kind === 'entry-point' || JOINED.test(path) ? undefined : { external: true };
      });
      // Prisma keeps 1,500 small tables under scattered numbers, which V8 lays out as 5 MB of nearly empty arrays.
      // A far key that is never read has them stored as dictionaries. Should the text not match, only memory is lost.
      build.onLoad({ filter: /@prisma[\\/]client[\\/]runtime[\\/]client\.mjs$/ }, ({ path }) => ({
        contents: readFileSync(path, 'utf8').replaceAll(
          /push\(\{edges:(\w+)\}\)/g,
          'push({edges:($1[2**30]=void 0,$1)})',
        ),
      }));
      // Prisma ships its query compiler as two megabytes of base64 in a script. As a file it needs no parsing, and
      // since `Buffer.from` asks for the value, the bytes are not kept.
      build.onLoad({ filter: /\.wasm-base64\.mjs$/ }, async ({ path }) => {
        const name = basename(path).replace('-base64.mjs', '');
        writeFileSync(join(output, name), Buffer.from((await import(pathToFileURL(path).href)).wasm, 'base64'));
        return {
          contents: `import { readFileSync } from 'node:fs'; export const wasm = { valueOf: () => readFileSync(new URL('${name}', import.meta.url)) };`,
        };
      });
      // Zod's messages in fifty other languages are never used.
      build.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
        contents: "export { default as en } from './en.js';",
      }));
      // A file finds its neighbours from where it would have stood, and takes only the parts of Zod that it uses.
      build.onLoad({ filter: /\.tsx?$/ }, ({ path }) => {
        const place = relative(SOURCES, path).replaceAll(sep, '/');
        const contents = readFileSync(path, 'utf8')
          .replaceAll('import.meta.url', `new URL('${place}', import.meta.url).href`)
          .replace("import { z } from 'zod'", "import * as z from 'zod'");
        return { contents, loader: path.endsWith('x') ? 'tsx' : 'ts' };
      });
    },
  };
}

/** Their licences ask that a notice travels with their code. */
function noticesOf(/** @type {string[]} */ inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  return [...folders]
    .map(
      (folder) => `${folder.replace(/.*node_modules\//, '')}\n\n${readFileSync(join(root, folder, 'LICENSE'), 'utf8')}`,
    )
    .join('\n\n');
}

/** @param {string} output An empty folder. */
export async function bundle(output) {
  const { build } = await import('esbuild');
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['./src/main.ts'],
    outdir: output,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    metafile: true,
    plugins: [joiningPlugin(output)],
  });
  writeFileSync(
    join(output, 'THIRD-PARTY-LICENSES.txt'),
    noticesOf([...Object.keys(metafile.inputs), `node_modules/${ADAPTER}`]),
  );
}
