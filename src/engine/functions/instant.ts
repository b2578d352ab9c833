/** A moment with the offset that it was written in. */
export interface Instant {
  /** Tenths of a microsecond since 1970 began in UTC. */
  readonly ticks: bigint;
  /** Minutes ahead of UTC. */
  readonly offset: number;
}

export const TICKS_PER_SECOND = 10_000_000n;
const TICKS_PER_MINUTE = 60n * TICKS_PER_SECOND;
const START_OF_YEAR_1 = -62_135_596_800n * TICKS_PER_SECOND;
const START_OF_YEAR_10000 = 253_402_300_800n * TICKS_PER_SECOND;

export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
export const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

const isInRange = (ticks: bigint): boolean => ticks >= START_OF_YEAR_1 && ticks < START_OF_YEAR_10000;

/** Undefined outside the years 1 to 9999. */
export const instantAt = (ticks: bigint, offset = 0): Instant | undefined =>
  isInRange(ticks) && isInRange(ticks + BigInt(offset) * TICKS_PER_MINUTE) ? { ticks, offset } : undefined;

export const fractionOf = ({ ticks }: Instant): bigint => (ticks - START_OF_YEAR_1) % TICKS_PER_SECOND;

export const epochSeconds = (instant: Instant): bigint => (instant.ticks - fractionOf(instant)) / TICKS_PER_SECOND;

/** A date whose UTC fields read as the clock does at the instant's offset. */
export const wallClock = (instant: Instant): Date =>
  new Date((Number(epochSeconds(instant)) + instant.offset * 60) * 1000);
