/** Far-off alarms have been lost in the wild, so a long wait is walked in stages. */
const LONGEST_SLEEP_MS = 30 * 24 * 60 * 60 * 1000;

/** The object's one alarm, moved as seldom as possible: each move is a row written. */
export class Alarm {
  private at: number | null | undefined;

  constructor(
    private readonly storage: DurableObjectStorage,
    private readonly lab: string,
  ) {}

  /** The lab whose alarm has rung. The object's own name can be missing then, so it is stored. */
  static labOf(storage: DurableObjectStorage): Promise<string | undefined> {
    return storage.get<string>("lab");
  }

  rang(): void {
    this.at = null;
  }

  /** An alarm that rings early finds nothing due and re-arms, so a later time needs no write. */
  async noLaterThan(wakeAt: number | null): Promise<void> {
    if (wakeAt === null) return;
    const now = Date.now();
    const at = Math.min(Math.max(wakeAt, now), now + LONGEST_SLEEP_MS);
    if (this.at === undefined) this.at = await this.storage.getAlarm();
    if (this.at !== null && this.at <= at) return;
    if (this.at === null && !(await Alarm.labOf(this.storage))) await this.storage.put("lab", this.lab);
    await this.storage.setAlarm(at);
    this.at = at;
  }

  /** Once everything due is settled. An alarm in the past has been lost, or is about to ring for nothing. */
  async rearm(wakeAt: number | null): Promise<void> {
    if (this.at === undefined) this.at = await this.storage.getAlarm();
    if (this.at !== null && wakeAt === null) await this.storage.deleteAlarm();
    if (this.at !== null && (wakeAt === null || this.at <= Date.now())) this.at = null;
    await this.noLaterThan(wakeAt);
  }
}
