import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { codeOf } from '../error-code.js';
import { hashOf, newId } from '../ids.js';

let machine: string | undefined;

/** Equal only where process ids mean the same, which two containers under one host name do not. */
function thisMachine(): string {
  try {
    machine ??= hashOf(
      hostname(),
      readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'),
      readlinkSync('/proc/self/ns/pid'),
    );
  } catch {
    machine = hashOf(hostname());
  }
  return machine;
}

export function newHolder(): string {
  return `${thisMachine()}:${process.pid}:${newId()}`;
}

/** A lease ends when it expires, or at once when its process is known to be gone. */
export function isHeld(lease: { holder: string; expiresAt: Date }): boolean {
  if (lease.expiresAt.getTime() <= Date.now()) return false;
  const [holderMachine, pid] = lease.holder.split(':');
  if (holderMachine !== thisMachine()) return true;
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(Number(pid), 0);
  } catch (error) {
    return codeOf(error) !== 'ESRCH';
  }
}
