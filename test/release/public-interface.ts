import { join } from 'node:path';
import { z } from 'zod';
import { backUp } from '../../src/app/backup/back-up.js';
import { restore } from '../../src/app/backup/restore.js';
import { doctor } from '../../src/app/doctor/doctor.js';
import { program } from '../../src/app/program.js';
import { flagOf, syntaxOf } from '../../src/commands/syntax.js';
import { commandsFor } from '../../src/commands/table.js';
import { exportBills } from '../../src/commands/upkeep/export-bills.js';
import { exportCharges } from '../../src/commands/upkeep/export-charges.js';
import { readLedger } from '../../src/ledger/ledger.js';
import { configFrom } from '../../src/platform/config/config.js';
import { testFolder } from '../support/database.js';
import type { TestHousehold } from '../support/household.js';
import { withAssistants } from '../support/mcp.js';
import { receipt } from '../support/vendor-mails.js';
import { SAMPLE_STATEMENT } from './sample-household.js';
import { VARIABLES } from '../../src/platform/config/variables.js';

type JsonSchema = { [keyword: string]: any };

/** What a schema promises: to a sender what may be left out, and to a receiver what will be there. */
function schemaFacts(path: string, schema: JsonSchema, side: 'input' | 'output'): string[] {
  const properties = Object.entries<JsonSchema>(schema['properties'] ?? {});
  const isRequired = (name: string) => schema['required']?.includes(name) ?? false;
  return [
    ...[schema['type'] ?? []].flat().map((type) => `${path} is ${type}`),
    ...(schema['enum'] ?? []).map((value: string) => `${path} may be ${value}`),
    ...(schema['anyOf'] ?? schema['oneOf'] ?? []).flatMap((each: JsonSchema) => schemaFacts(path, each, side)),
    ...(schema['items'] ? schemaFacts(`${path}[]`, schema['items'], side) : []),
    ...properties.flatMap(([name, property]) => [
      ...(side === 'input' && !isRequired(name) ? [`${path}.${name} is optional`] : []),
      ...(side === 'output' && isRequired(name) ? [`${path}.${name} is always given`] : []),
      ...schemaFacts(`${path}.${name}`, property, side),
    ]),
  ];
}

function commandFacts(): string[] {
  const listed = commandsFor('terminal', program.providers).filter(({ unlisted }) => !unlisted);
  return [...program.commands, ...listed].flatMap((command) => {
    const { bare, flags } = syntaxOf(command);
    const { properties = {} }: JsonSchema = z.toJSONSchema(command.input, { io: 'input', unrepresentable: 'any' });
    const fields = [
      ...bare.map((field, index) => ({ ...field, label: `argument ${index + 1}` })),
      ...flags.filter(({ help }) => help).map((field) => ({ ...field, label: flagOf(field.field) })),
    ];
    const facts = fields.flatMap(({ field, label, type, required }) => [
      `${label} is a ${type}`,
      ...(required ? [] : [`${label} is optional`]),
      ...(properties[field]?.enum ?? []).map((value: string) => `${label} may be ${value}`),
    ]);
    return ['exists', ...facts].map((fact) => `command ${command.name}: ${fact}`);
  });
}

function variableFacts(): string[] {
  const read = new Set(Object.keys(VARIABLES.shape));
  // The system's own, such as HOME, are not in the schema.
  const values: Record<string, string> = { RENEWALS_DATA_DIR: testFolder() };
  configFrom(new Proxy(values, { get: (_, name: string) => (read.add(name), values[name]) }));
  return [...read].map((name) => `variable ${name} is read`);
}

async function toolFacts(home: TestHousehold): Promise<string[]> {
  const { robin, phone } = await withAssistants(home);
  return Object.entries({ advise: robin, approve: phone }).flatMap(([scope, { tools }]) =>
    tools.flatMap(({ name, inputSchema, outputSchema = {} }) => [
      `tool ${name}: is in scope ${scope}`,
      `tool ${name}: input needs [${inputSchema.required?.toSorted().join(' ') ?? ''}]`,
      ...schemaFacts(`tool ${name}: input`, inputSchema, 'input'),
      ...schemaFacts(`tool ${name}: output`, outputSchema, 'output'),
    ]),
  );
}

function shapeFacts(path: string, value: unknown): string[] {
  if (value === null) return [`${path} is given`];
  const own = [`${path} is given`, `${path} is ${Array.isArray(value) ? 'array' : typeof value}`];
  if (Array.isArray(value)) return [...own, ...value.flatMap((item) => shapeFacts(`${path}[]`, item))];
  // What these two hold differs from one event or mail to the next, and is no promise.
  if (typeof value !== 'object' || /\.(facts|quotes)$/.test(path)) return own;
  return [...own, ...Object.entries(value).flatMap(([name, inner]) => shapeFacts(`${path}.${name}`, inner))];
}

/** The last of these change the household. */
async function jsonOutputs(home: TestHousehold): Promise<Record<string, unknown>> {
  const { services } = home;
  const files = [receipt('Papers', '2026-02-20', '7.00'), SAMPLE_STATEMENT, ''].map((content) => home.file(content));
  const ledger = await readLedger(services);
  const [bills, charges] = [
    await exportBills(ledger, 'system'),
    await exportCharges(ledger, 'system', '2026-02', services.providers),
  ];
  const backup = join(testFolder(), 'backup');
  const elsewhere = configFrom({ RENEWALS_DATA_DIR: testFolder(), PORT: '0' });
  const outputs: Record<string, unknown> = {
    export: bills.json,
    'export --charges': charges.json,
    'export as CSV': Object.fromEntries(
      bills.csv
        .split('\n')[0]!
        .split(',')
        .map((column) => [column, null]),
    ),
    'export --charges as CSV': Object.fromEntries(
      charges.csv
        .split('\n')[0]!
        .split(',')
        .map((column) => [column, null]),
    ),
    doctor: (await doctor(() => elsewhere, undefined)).data,
    backup: (await backUp(services.config, backup, services.clock())).data,
    restore: (await restore(elsewhere, services.clock, backup, false)).data,
    tick: (await home.tick()).data,
  };
  const [{ id: decision }] = await home.json('decisions');
  const [{ id: rule }] = await home.json('rules');
  const lines: Record<string, string> = {
    ...Object.fromEntries(
      'list upcoming decisions rules members settings mailboxes accounts tokens brief report totals'
        .split(' ')
        .map((name) => [name, '']),
    ),
    show: 'Streamly',
    why: 'Streamly',
    search: 'Stream',
    read: files.join(' '),
    import: files.join(' '),
    imports: '',
    add: 'Pool --amount 12.99 --every P1M --next 2026-04-01',
    edit: 'Pool --amount 13.99',
    decide: `${decision} keep`,
    negotiate: 'Streamly',
    downgrade: 'Papers',
    cancel: 'Pool',
    'member add': 'Kim --email kim@home.example',
    'settings set': 'tolerance 6',
    'rules revoke': rule,
    'token create': '--scope approve',
    'jobs retry': '',
  };
  for (const [name, rest] of Object.entries(lines)) outputs[name] = await home.json(`${name} ${rest}`);
  return JSON.parse(JSON.stringify(outputs));
}

/** One line for each promise to other programs, so that a later release may add lines but lose none. */
export async function publicInterface(home: TestHousehold): Promise<string[]> {
  const outputs = Object.entries(await jsonOutputs(home));
  const shapes = outputs.flatMap(([name, value]) => shapeFacts(`json ${name}: $`, value));
  return [...new Set([...commandFacts(), ...variableFacts(), ...(await toolFacts(home)), ...shapes])].toSorted();
}
