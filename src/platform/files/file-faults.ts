import { Refusal } from '../../values/refusal.js';
import { codeOf } from '../error-code.js';

const CAUSES: Record<string, string> = {
  ENOSPC: 'the disk is full. Free some space, or choose another disk',
  EDQUOT: 'the disk quota is used up. Free some space, or choose another disk',
  EFBIG: 'it would be larger than this system allows',
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such folder',
  EISDIR: 'it is a folder. Name a file',
  EACCES: 'this user has no permission',
  EPERM: 'this user has no permission',
  EROFS: 'the disk is read-only',
};

/** A `Refusal` that names the cause, where the file system gave one that a person can mend. Otherwise `error`. */
export function asFileFault(error: unknown, file: string, cannotBe: 'read' | 'written'): unknown {
  const cause = CAUSES[String(codeOf(error))];
  return cause ? new Refusal(`${file} cannot be ${cannotBe}: ${cause}.`) : error;
}
