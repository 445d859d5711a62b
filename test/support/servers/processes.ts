import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((done) => server.close(done));
  return port;
}

/** Resolves once the program listens on `port` of loopback, with the way to end it. */
export async function startListening(
  program: string,
  args: string[],
  port: number,
  user: { uid?: number; gid?: number } = {},
) {
  const child = spawn(program, args, { ...user, stdio: ['ignore', 'ignore', 'pipe'] });
  let said = '';
  child.stderr.on('data', (chunk) => (said += chunk));
  await once(child, 'spawn').catch(() => {
    throw new Error(`${program} is not installed. On Debian: apt-get install dovecot-imapd radicale`);
  });
  const ended = once(child, 'exit');
  for (let isUp = false; !isUp; await pause(30)) {
    if (child.exitCode !== null) throw new Error(`${program} ended: ${said}`);
    const probe = connect(port, '127.0.0.1');
    isUp = await once(probe, 'connect').then(
      () => true,
      () => false,
    );
    probe.destroy();
  }
  return async () => {
    child.kill();
    await ended;
  };
}
