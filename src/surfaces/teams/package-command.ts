import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { z } from 'zod';
import { plainCard } from '../../cards/blocks.js';
import { loadConfig } from '../../platform/config/config.js';
import { startOfFile, writeWhole, type FileKind } from '../../platform/files/write-whole.js';
import { storedPartsOnDisk, withStoredParts } from '../../platform/setup/stored-settings.js';
import { defineProgramCommand } from '../cli/program-command.js';
import { teamsPackage } from './teams-package.js';

const PACKAGE: FileKind = {
  name: 'a Teams package',
  recognises: async (file) => /^PK[^]{1,28}manifest\.json/.test(await startOfFile(file)),
};

export const teamsPackageCommand = defineProgramCommand({
  name: 'teams package',
  summary: 'Write the app package to upload in Teams',
  arguments: ['file'],
  input: z.object({
    file: z.string().min(1, 'is empty').default('renewals-teams.zip').describe('renewals-teams.zip unless given'),
  }),
  async run(_invocation, { file }) {
    const config = loadConfig();
    const { teams, publicUrl, dataDir } = withStoredParts(config, await storedPartsOnDisk(config));
    const zip = await teamsPackage(teams?.appId, publicUrl);
    await writeWhole({ dataDir, file: resolve(file), kind: PACKAGE }, (draft) => writeFile(draft, zip));
    const next = 'In Teams, choose Apps, Manage your apps, Upload an app. Then add it to a team or a group chat.';
    return { card: plainCard(`Wrote ${file}`, next), data: { file } };
  },
});
