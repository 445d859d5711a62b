import { expect, it } from 'vitest';
import { playAssistant } from '../../../src/app/demo/assistant.js';
import { testHousehold } from '../../support/household.js';

it('shows the loop on any household, and leaves no working token', async () => {
  const home = await testHousehold();
  const lines: string[] = [];
  await playAssistant(home.services, (line) => lines.push(line));
  expect(lines.splice(0).at(-1)).toBe("It finds nothing to propose on Alex's bills.");

  await home.run('add Gym --amount 30 --every P1M --next 2026-03-15');
  await home.run('add Studio --amount 60 --every P1M --next 2026-03-15 --owner Sam');
  await playAssistant(home.services, (line) => lines.push(line));
  expect(lines.join('\n')).toMatch(
    /briefs Alex.*proposed to negotiate Gym.*refuses: .*not found.*says yes: "Approved/s,
  );
  expect(await home.json('show Gym')).toMatchObject({ requests: [{ request: 'negotiate' }] });
  expect(await home.json('tokens')).toEqual([]);
});
