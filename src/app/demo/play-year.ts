import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Press } from '../../ports/card.js';
import type { Reply, Surface } from '../../commands/command.js';
import { runCommand } from '../../commands/run-command.js';
import { readLedger } from '../../ledger/ledger.js';
import { actingMember } from '../../ledger/members/members.js';
import type { Services } from '../../ledger/services.js';
import { loadConfig } from '../../platform/config/config.js';
import type { JobKind } from '../../platform/jobs/job.js';
import { drainJobs } from '../../platform/jobs/drain-jobs.js';
import { addDays, earliest, type CalendarDate } from '../../values/dates.js';
import { jobKinds } from '../job-kinds.js';
import { openProviders, openServices } from '../open-services.js';
import type { Happening, Onlooker } from './journal.js';
import { Members } from './members.js';
import { addressOf, type Script } from './script.js';
import { World } from './world.js';

export const WEEKS_A_QUARTER = 13;
const WEEKS_A_YEAR = 52;
/** More turns than this in one day means that the product and the world are talking in a circle. */
const MOST_TURNS = 12;
const MOST_DAYS_ASLEEP = 7;

interface Staging {
  /** An empty folder, for the ledger and the statements. */
  folder: string;
  grantRules: boolean;
  onlooker?: Onlooker;
}

interface Playing {
  weeks?: number;
  everyDay?: boolean;
  afterQuarter?: () => Promise<void>;
}

/** The real product on a scratch ledger, with the script's world for its mailboxes and its members for a chat. */
export class Year {
  today: CalendarDate;
  private readonly members: Members;
  private readonly jobs: JobKind[];
  private importedUntil: CalendarDate = '0000-01-01';
  private mailsSeen = 0;

  private constructor(
    readonly services: Services,
    readonly world: World,
    private readonly staging: Staging,
    private readonly setClock: (date: CalendarDate) => void,
  ) {
    this.today = world.script.begins;
    this.members = new Members({
      world,
      grantRules: staging.grantRules,
      run: (member, press) => this.run(member, press, 'slack'),
      note: (happening) => this.note(happening),
    });
    this.jobs = jobKinds(services, [this.members]);
  }

  /** It reads no variable of this process and no `.env`. The caller closes `services.database`. */
  static async open(script: Script, staging: Staging): Promise<Year> {
    const { folder } = staging;
    const config = loadConfig(
      { RENEWALS_DATA_DIR: folder, RENEWALS_LOG_LEVEL: 'warn', RENEWALS_DAILY_BACKUP: 'false' },
      join(folder, '.env'),
    );
    let offset = 0;
    const setClock = (date: CalendarDate): void => void (offset = Date.parse(`${date}T12:00:00Z`) - Date.now());
    setClock(script.begins);
    const world = new World(script);
    const services = await openServices(config, () => new Date(Date.now() + offset));
    const providers = openProviders([...services.providers, world.post.provider], config, services.clock);
    return new Year({ ...services, ...providers }, world, staging, setClock);
  }

  /** As the first member, unless another is named. */
  async run(member: string | undefined, press: Press, surface: Surface = 'terminal'): Promise<Reply> {
    const { services } = this;
    return runCommand({ services, member: await actingMember(await readLedger(services), member), surface }, press);
  }

  /**
   * Unless `everyDay` is set, the product sleeps through days on which nothing was planted and nothing is to be sent,
   * for a week at most, and reads their routine mail when it wakes.
   */
  async play({ weeks = WEEKS_A_YEAR, everyDay = false, afterQuarter }: Playing): Promise<void> {
    const { begins } = this.world.script;
    await this.moveIn();
    const days = 7 * weeks;
    let wakesOn = begins;
    for (let day = 0; day < days; day += 1) {
      this.today = addDays(begins, day);
      const isEventful = this.world.live(this.today);
      const endsQuarter = (day + 1) % (7 * WEEKS_A_QUARTER) === 0;
      if (!everyDay && !isEventful && !endsQuarter && this.today < wakesOn && day < days - 1) continue;
      this.setClock(this.today);
      await this.settle();
      await this.importStatements();
      wakesOn = await this.nextDayOfWork();
      if (endsQuarter) await afterQuarter?.();
    }
  }

  /** Does all waiting work, and lets members and vendors answer until nobody has more to say. */
  private async settle(): Promise<void> {
    const { database, log } = this.services;
    for (let turn = 0; turn < MOST_TURNS; turn += 1) {
      const [failure] = (await drainJobs(database, this.jobs, log)).failures;
      if (failure) throw new Error(`On ${this.today}, ${failure.name} failed: ${failure.error}`);
      for (const mail of this.world.post.sent.slice(this.mailsSeen)) this.note({ kind: 'mail', mail });
      this.mailsSeen = this.world.post.sent.length;
      if (!this.world.answerMail(this.today) && !(await this.members.answerCards(this.today))) return;
    }
    throw new Error(`On ${this.today}, there was still something to answer after ${MOST_TURNS} turns.`);
  }

  private note(happening: Happening): void {
    this.staging.onlooker?.(happening, this.today);
  }

  private async nextDayOfWork(): Promise<CalendarDate> {
    const planned = await this.services.database.read.action.findMany({ where: { state: 'planned' } });
    const latest = addDays(this.today, MOST_DAYS_ASLEEP);
    return earliest([latest, ...planned.map(({ notBefore }) => notBefore)]) ?? latest;
  }

  private async moveIn(): Promise<void> {
    const { currency, members } = this.world.script;
    for (const [key, value] of Object.entries({ timezone: 'UTC', currency }))
      await this.run(undefined, { command: 'settings set', input: { key, value } });
    for (const { name, fullName } of members) {
      const input = { name, email: addressOf(name), slack: `U${fullName.replace(' ', '').toUpperCase()}` };
      await this.run(undefined, { command: 'member add', input });
      await this.run(name, { command: 'connect demo', input: { address: addressOf(name) } });
    }
  }

  /** Once a month, each member imports what their bank has booked up to its first day. */
  private async importStatements(): Promise<void> {
    const until = `${this.today.slice(0, 8)}01`;
    if (until === this.importedUntil) return;
    for (const member of this.world.script.members) {
      const file = join(this.staging.folder, `${member.name.toLowerCase()}-until-${until}.csv`);
      await writeFile(file, this.world.bank.statement(member, this.importedUntil, until));
      const input = { path: [file], account: `${member.name}'s account` };
      const { failed, data } = await this.run(member.name, { command: 'import', input });
      if (failed) throw new Error(`A statement was refused: ${JSON.stringify(data)}`);
    }
    this.importedUntil = until;
    await this.settle();
  }
}
