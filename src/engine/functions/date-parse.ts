import { instantAt, MONTHS, TICKS_PER_SECOND, WEEKDAYS, type Instant } from './instant.ts';

const LONGEST_DATE = 200;
const COMPACT = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)(?:[Zz]|GMT)$/;
const TIME = /(?<![\d:])(\d\d?)(?:\s*:\s*(\d\d?)(?:\s*:\s*(\d\d?)(?:[.,](\d+))?)?(?!\d)\s*([ap]m\b)?|\s*([ap]m\b))/i;
/** After a `T` only ISO 8601 will do. */
const ISO =
  /^\s*\d{3,}\s*[-/.]\s*\d+\s*[-/.]\s*\d+\s*T\s*\d\d\s*:\s*\d\d(?:\s*:\s*\d\d(?:[.,]\d+)?)?\s*(?:z|[+-][\d:]+)?\s*$/i;
const ZONE = /(?:(?<![a-z])(?:z|gmt)|(?<!-)([+-])(\d\d??)(?::(\d\d?)|(\d\d))?)[\s,.]*$/i;
const DURATION =
  /^(-)?P(?!$)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?(?:T(?!$)(?:(\d+)H)?(?:(\d+)M)?(?:(?=[\d.])(\d*)(?:\.(\d*))?S)?)?$/;

const nameIndex = (names: string[], word: string): number =>
  names.findIndex((name) => [name, name.slice(0, 3)].some((form) => form.toLowerCase() === word.toLowerCase()));

const isYear = (field = ''): boolean => field.length > 2;

/** Year, month and day from numbers in US order unless the year leads, with or without the month's name. */
function arrange(numbers: string[], namedMonth: number): (string | number | undefined)[] {
  const [first, second, third] = numbers;
  if (numbers.length > (namedMonth ? 2 : 3)) return [];
  if (namedMonth) return isYear(first) ? [first, namedMonth, second ?? 1] : [second, namedMonth, first];
  if (isYear(first)) return [first, second, third ?? 1];
  return third === undefined && isYear(second) ? [second, first, 1] : [third, first, second];
}

/** Midnight on a date, in seconds since 1970. */
function readDay(text: string, needsDay: boolean): number | undefined {
  if (/[^a-z\d\s,./-]|,[/-]|-\s*$/i.test(text)) return undefined;
  let namedMonth = 0;
  let weekday = -1;
  for (const word of text.match(/[a-z]+/gi) ?? []) {
    if (!namedMonth && (namedMonth = nameIndex(MONTHS, word) + 1)) continue;
    if (weekday >= 0 || (weekday = nameIndex(WEEKDAYS, word)) < 0) return undefined;
  }
  const numbers = text.match(/\d+/g) ?? [];
  if (needsDay && numbers.length < (namedMonth ? 2 : 3)) return undefined;
  const fields = arrange(numbers, namedMonth);
  const [year = NaN, month = NaN, day = NaN] = fields.map(Number);
  const date = new Date(0);
  date.setUTCFullYear(isYear(String(fields[0])) ? year : year + (year < 50 ? 2000 : 1900), month - 1, day);
  const isReal = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return isReal && (weekday < 0 || weekday === date.getUTCDay()) ? date.getTime() / 1000 : undefined;
}

/** Halves go to the even neighbour. */
const roundToEven = (value: number): number => (value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value));

function readInstant(text: string, zone: RegExpExecArray | null): Instant | undefined {
  const [, sign, zoneHours = 0, afterColon, zoneMinutes = afterColon ?? 0] = zone ?? [];
  const offset = (Number(zoneHours) * 60 + Number(zoneMinutes)) * (sign === '-' ? -1 : 1);
  const local = text.slice(0, zone?.index);
  const [time, hours = '0', minutes = '0', seconds = '0', fraction = '0', afterMinutes, half = afterMinutes] =
    TIME.exec(local) ?? [];
  const day = readDay(local.replace(TIME, ' '), time !== undefined || (zone !== null && sign !== '+'));

  let hour = Number(hours);
  if (half?.toLowerCase() === 'am') hour = hour > 12 ? NaN : hour % 12;
  else if (half && hour < 12) hour += 12;
  const isTime = hour < 24 && Number(minutes) < 60 && Number(seconds) < 60;
  if (day === undefined || !isTime || Number(zoneMinutes) > 59 || Math.abs(offset) > 14 * 60) return undefined;
  const whole = day + hour * 3600 + (Number(minutes) - offset) * 60 + Number(seconds);
  return instantAt(BigInt(whole) * TICKS_PER_SECOND + BigInt(roundToEven(Number(`0.${fraction}`) * 1e7)), offset);
}

/** Reads ISO 8601, the form that `utcNow()` gives, and English dates. One without an offset is in UTC. */
export function parseInstant(given: string): Instant | undefined {
  if (given.length > LONGEST_DATE) return undefined;
  const expanded = given.replace(COMPACT, '$1-$2-$3T$4:$5:$6Z');
  const text = ISO.test(expanded) ? expanded.replace(/t/i, ' ') : expanded;
  // What looks like an offset, as `-05` does in `2025-01-05`, may be the end of the date.
  return readInstant(text, ZONE.exec(text)) ?? readInstant(text, null);
}

/** An ISO 8601 duration in ticks. Azure takes a year, and twelve months, for 365 days, and any other month for 30. */
export function parseDuration(text: string): bigint | undefined {
  const match = DURATION.exec(text.trim());
  if (!match) return undefined;
  const counts = match.slice(2, 8).map((count) => Number(count ?? 0));
  if (counts.some((count) => count >= 2 ** 31)) return undefined;
  const [years = 0, months = 0, days = 0, hours = 0, minutes = 0, seconds = 0] = counts;
  const allDays = (years + Math.floor(months / 12)) * 365 + (months % 12) * 30 + days;
  const whole = BigInt(allDays) * 86_400n + BigInt(hours * 3600 + minutes * 60 + seconds);
  const ticks = whole * TICKS_PER_SECOND + BigInt((match[8] ?? '').slice(0, 7).padEnd(7, '0'));
  return match[1] ? -ticks : ticks;
}
