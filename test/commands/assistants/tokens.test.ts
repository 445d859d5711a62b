import { describe, expect, it } from 'vitest';
import { assistantByToken } from '../../../src/ledger/members/assistants.js';
import { writeLedger } from '../../../src/ledger/ledger.js';
import { issueToken } from '../../../src/ledger/members/tokens.js';
import { testHousehold } from '../../support/household.js';

describe("an assistant's token", () => {
  it('is shown once, in a terminal, and stored only as a hash', async () => {
    const home = await testHousehold();
    const made = await home.json('token create --scope advise');
    expect(Object.keys(made)).toEqual(['id', 'token']);
    expect(JSON.stringify([await home.db.token.findMany(), await home.db.event.findMany()])).not.toContain(made.token);
    expect(await home.json('tokens')).toMatchObject([{ id: made.id, name: "Alex's assistant", lastUsedOn: null }]);
    expect(await assistantByToken(home.services, made.token)).toMatchObject({
      scope: 'advise',
      member: { name: 'Alex' },
    });
    expect(await home.json('token list')).toMatchObject([{ scope: 'advise', lastUsedOn: '2026-03-01' }]);

    await expect(home.send('token create', { scope: 'approve' })).rejects.toThrow('not a command here');
    await expect(home.run('token create')).rejects.toThrow('--scope is missing');
    await expect(home.run('token create --scope session')).rejects.toThrow('advise, approve');
    await expect(home.run('token create --scope advise --name sam')).rejects.toThrow("a member's name");
  });

  it('is listed and revoked by its member or an admin, and is no other kind of token', async () => {
    const home = await testHousehold();
    const alex = await home.json('token create --scope approve');
    const sam = await home.json('token create --scope advise', 'Sam');
    const { id: memberId } = await home.member();
    const session = await writeLedger(home.services, (writing) =>
      issueToken(writing, { purpose: 'session', memberId }),
    );
    expect(await assistantByToken(home.services, session.token)).toBeNull();
    expect(await home.json('tokens', 'Sam')).toMatchObject([{ id: sam.id }]);
    await expect(home.run(`token revoke ${alex.id}`, 'Sam')).rejects.toThrow('no working token');
    await home.run(`token revoke ${sam.id}`);
    expect(await assistantByToken(home.services, sam.token)).toBeNull();
    expect(await home.json('tokens')).toMatchObject([{ id: alex.id }]);
  });
});
