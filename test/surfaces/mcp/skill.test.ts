import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { z } from 'zod';
import { toolsFor } from '../../../src/commands/assistants/tools/table.js';
import { PROPOSALS_A_DAY } from '../../../src/decisions/proposals/proposals.js';

const SKILLS = new URL('../../../manifests/skill/', import.meta.url);

/** The fields and limits of https://agentskills.io/specification. */
const frontmatter = z.strictObject({
  name: z
    .string()
    .max(64)
    .regex(/^[a-z\d]+(-[a-z\d]+)*$/),
  description: z.string().trim().min(1).max(1024),
  license: z.string().optional(),
  compatibility: z.string().min(1).max(500).optional(),
  metadata: z.record(z.string(), z.string()).optional(),
  'allowed-tools': z.string().optional(),
});

describe('the Agent Skill', () => {
  const [folder] = readdirSync(SKILLS);
  const text = readFileSync(new URL(`${folder}/SKILL.md`, SKILLS), 'utf8');
  const [, head = '', body = ''] = /^---\n(.*?)\n---\n(.*)$/s.exec(text) ?? [];

  it('follows the specification', () => {
    expect(frontmatter.parse(parse(head)).name).toBe(folder);
    expect(text.split('\n').length).toBeLessThan(500);
  });

  it('names every tool, and no tool, field or limit that the server lacks', () => {
    const tools = [...toolsFor('advise'), ...toolsFor('approve')];
    const schemas = JSON.stringify(
      tools.map(({ name, input, output }) => [name, z.toJSONSchema(input), z.toJSONSchema(output)]),
    );
    for (const { name } of tools) expect(body).toContain(`\`${name}\``);
    const named = [...body.matchAll(/`(\w+)`/g)].map(([, word]) => word);
    const addedToEveryResult = ['speech', 'untrustedFields'];
    expect(named.filter((word) => !schemas.includes(`${word}"`) && !addedToEveryResult.includes(word!))).toEqual([]);
    expect(body).toContain(`at most ${PROPOSALS_A_DAY} are taken`);
  });
});
