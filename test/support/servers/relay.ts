import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** A server on loopback that hands each socket to `onSocket`. */
export async function startSockets(onSocket: (socket: Socket) => void) {
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket.on('error', () => {}).on('close', () => sockets.delete(socket)));
    onSocket(socket);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const dropAll = () => sockets.forEach((socket) => socket.destroy());
  return {
    port: (server.address() as AddressInfo).port,
    dropAll,
    close: () => {
      dropAll();
      server.close();
    },
  };
}

/** `drop` cuts the line before the server hears the command, `lost_reply` after it, and `hang` passes nothing on. */
export type LineFault = 'drop' | 'lost_reply' | 'hang' | null;

/** Stands before an IMAP server, to see its commands and to spoil them. It hides STARTTLS, so that it can read them. */
export async function startRelay(port: number) {
  const relay = {
    commands: [] as string[],
    faultFor: (_command: string): LineFault => null,
    onReply: (_text: string): unknown => null,
  };
  const server = await startSockets((client) => {
    const upstream = connect({ port, host: '127.0.0.1', noDelay: true }).on('error', () => {});
    let isLost = false;
    upstream.on('data', (chunk) => {
      const text = chunk.toString('latin1');
      if (isLost) return void client.destroy();
      relay.onReply(text);
      client.write(text.includes('CAPABILITY') ? text.replaceAll(' STARTTLS', '') : text, 'latin1');
    });
    client.on('data', (chunk) => {
      const command = /^[0-9A-F]+ ((?:UID )?[A-Z]+)\b.*/.exec(chunk.toString('latin1'));
      if (command) relay.commands.push(command[0].replace(/^\S+ /, ''));
      const fault = command && relay.faultFor(command[1]!);
      isLost ||= fault === 'lost_reply';
      if (fault === 'drop') client.destroy();
      else if (fault !== 'hang') upstream.write(chunk);
    });
    client.on('close', () => upstream.destroy());
    upstream.on('close', () => client.end());
  });
  return Object.assign(relay, server);
}
