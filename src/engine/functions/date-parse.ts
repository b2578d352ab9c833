import { instantAt, MONTHS, TICKS_PER_SECOND, WEEKDAYS, type Instant } from './instant.ts';

const LONGEST_DATE = 200;
const COMPACT = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)Z$/;
const TIME = /(?<!\d)(\d+)(?:\s*:\s*(\d+)(?:\s*:\s*(\d+)(?:[.,](\d+))?)?\s*([ap]m)?|\s*([ap]m))(?![a-y])/i;
const ZONE = /\s*(?:(?<![a-z])(?:z|gmt)|([+-])(\d{1,2}):?(\d\d)?)\s*$/i;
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
function readDay(text: string): number | undefined {
  if (/[^a-z\d\s,./-]/i.test(text)) return undefined;
  let namedMonth = 0;
  let weekday = -1;
  for (const word of text.match(/[a-z]+/gi) ?? []) {
    if (!namedMonth && (namedMonth = nameIndex(MONTHS, word) + 1)) continue;
    if (weekday >= 0 || (weekday = nameIndex(WEEKDAYS, word)) < 0) return undefined;
  }
  const fields = arrange(text.match(/\d+/g) ?? [], namedMonth);
  const [year = NaN, month = NaN, day = NaN] = fields.map(Number);
  const date = new Date(0);
  date.setUTCFullYear(isYear(String(fields[0])) ? year : year + (year < 50 ? 2000 : 1900), month - 1, day);
  const isReal = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return isReal && (weekday < 0 || weekday === date.getUTCDay()) ? date.getTime() / 1000 : undefined;
}

/** Reads ISO 8601, the form that `utcNow()` gives, and English dates. One without an offset is in UTC. */
export function parseInstant(given: string): Instant | undefined {
  if (given.length > LONGEST_DATE) return undefined;
  const text = given.replace(COMPACT, '$1-$2-$3T$4:$5:$6Z');
  const time = TIME.exec(text);
  const [, hours = '0', minutes = '0', seconds = '0', fraction = '0', half = time?.[6]] = time ?? [];
  const before = text.slice(0, time?.index).replace(time ? /(?<=\d\s*)T\s*$/i : /z\s*$/i, '');
  const after = time ? text.slice(time.index + time[0].length) : '';
  const [zone = '', sign, zoneHours = 0, zoneMinutes = 0] = ZONE.exec(after) ?? [];
  const offset = (Number(zoneHours) * 60 + Number(zoneMinutes)) * (sign === '-' ? -1 : 1);
  const day = readDay(`${before} ${after.slice(0, after.length - zone.length)}`);

  let hour = Number(hours);
  if (half?.toLowerCase() === 'am') hour = hour > 12 ? NaN : hour % 12;
  else if (half && hour < 12) hour += 12;
  const isTime = hour < 24 && Number(minutes) < 60 && Number(seconds) < 60;
  if (day === undefined || !isTime || Number(zoneMinutes) > 59 || Math.abs(offset) > 14 * 60) return undefined;
  const whole = day + hour * 3600 + (Number(minutes) - offset) * 60 + Number(seconds);
  return instantAt(BigInt(whole) * TICKS_PER_SECOND + BigInt(Math.round(Number(`0.${fraction}`) * 1e7)), offset);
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
