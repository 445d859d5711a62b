import { expect, test } from 'vitest';
import { driverFor } from '../../../src/platform/database/sqlite/driver.js';

test.each([
  ['Node 20, or 22 before 22.14', 9, 'linux', 'x64', 'better-sqlite3'],
  ['Node 22.14, 24 or 26', 10, 'linux', 'x64', 'better-sqlite3-13'],
  ['a later Node on a Mac', 11, 'darwin', 'arm64', 'better-sqlite3-13'],
  ['a 32-bit Raspberry Pi, for which no binary is shipped', 10, 'linux', 'arm', 'better-sqlite3'],
])('%s takes the SQLite that is safe there', (_name, nodeApi, platform, arch, driver) => {
  expect(driverFor(nodeApi, platform, arch)).toBe(driver);
});
