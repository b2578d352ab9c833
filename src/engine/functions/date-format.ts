import { fractionOf, MONTHS, wallClock, WEEKDAYS, type Instant } from './instant.ts';

const LONG_DATE = 'dddd, dd MMMM yyyy';
const SORTABLE = 'yyyy-MM-ddTHH:mm:ss';

/** What each one-letter format stands for in the invariant culture. */
const STANDARD: [letters: string, pattern: string][] = [
  ['d', 'MM/dd/yyyy'],
  ['D', LONG_DATE],
  ['f', `${LONG_DATE} HH:mm`],
  ['F', `${LONG_DATE} HH:mm:ss`],
  ['g', 'MM/dd/yyyy HH:mm'],
  ['G', 'MM/dd/yyyy HH:mm:ss'],
  ['mM', 'MMMM dd'],
  ['oO', `${SORTABLE}.fffffffK`],
  ['rR', "ddd, dd MMM yyyy HH:mm:ss 'GMT'"],
  ['s', SORTABLE],
  ['t', 'HH:mm'],
  ['T', 'HH:mm:ss'],
  ['u', 'yyyy-MM-dd HH:mm:ssZ'],
  ['yY', 'yyyy MMMM'],
];

/** A run of one field letter, quoted text, an escaped character, one field letter after `%`, or any character. */
const TOKEN = /([dfFghHmMstyz])\1*|'(?:\\[^]|[^'\\])*'|"(?:\\[^]|[^"\\])*"|\\[^]|%[^%]|[^]/g;

const padded = (value: number | bigint, width: number): string => String(value).padStart(width, '0');

function offsetText(offset: number, width: number): string {
  const minutes = Math.abs(offset);
  const hours = padded(Math.floor(minutes / 60), Math.min(width, 2));
  return `${offset < 0 ? '-' : '+'}${hours}${width > 2 ? `:${padded(minutes % 60, 2)}` : ''}`;
}

function field(token: string, instant: Instant, clock: Date): string | undefined {
  const width = token.length;
  const number = (value: number) => padded(value, Math.min(width, 2));
  const name = (full = '') => (width === 3 ? full.slice(0, 3) : full);
  const fraction = () => (width > 7 ? undefined : padded(fractionOf(instant), 7).slice(0, width));
  switch (token[0]) {
    case 'y':
      return padded(clock.getUTCFullYear() % (width > 2 ? 10_000 : 100), width);
    case 'M':
      return width > 2 ? name(MONTHS[clock.getUTCMonth()]) : number(clock.getUTCMonth() + 1);
    case 'd':
      return width > 2 ? name(WEEKDAYS[clock.getUTCDay()]) : number(clock.getUTCDate());
    case 'H':
      return number(clock.getUTCHours());
    case 'h':
      return number(clock.getUTCHours() % 12 || 12);
    case 'm':
      return number(clock.getUTCMinutes());
    case 's':
      return number(clock.getUTCSeconds());
    case 'f':
      return fraction();
    case 'F':
      return fraction()?.replace(/0+$/, '');
    case 't':
      return (clock.getUTCHours() < 12 ? 'AM' : 'PM').slice(0, width);
    case 'g':
      return 'A.D.';
    case 'z':
      return offsetText(instant.offset, width);
    case 'K':
      return offsetText(instant.offset, 3);
    case '%':
      return width > 1 ? field(token.slice(1), instant, clock) : undefined;
    case '\\':
      return token[1];
    case '"':
    case "'":
      return width > 1 ? token.slice(1, -1).replace(/\\([^])/g, '$1') : undefined;
    default:
      return token;
  }
}

/** Applies a .NET date format string. Undefined when it is not one. */
export function formatDate(given: Instant, format: string): string | undefined {
  const pattern =
    format.length === 1
      ? STANDARD.find(([letters]) => letters.includes(format))?.[1]
      : format || 'MM/dd/yyyy HH:mm:ss zzz';
  if (!pattern) return undefined;
  const instant = /^[rRu]$/.test(format) ? { ...given, offset: 0 } : given;
  const clock = wallClock(instant);
  const parts: string[] = [];
  for (const token of pattern.match(TOKEN) ?? []) {
    const part = field(token, instant, clock);
    if (part === undefined) return undefined;
    if (part) parts.push(part);
    // A fraction that comes to nothing takes its point with it.
    else if (/^%?F/.test(token)) parts.push((parts.pop() ?? '').replace(/\.$/, ''));
  }
  return parts.join('');
}
