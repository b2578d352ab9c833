import { exactly, fractionDigits, round, shift, shortest, wholeDigits, type Decimal } from './decimal.ts';
import { formatPicture } from './number-picture.ts';

/** A letter and a precision, as in `D3`. Anything else is a picture, as in `0.00`. */
export const STANDARD_FORMAT = /^([a-z])(\d*)$/i;

/** The en-US defaults. */
const DEFAULT_PLACES = { C: 2, E: 6, F: 3, N: 3, P: 3 };

const signOf = (value: bigint | number): string => (value < 0 || Object.is(value, -0) ? '-' : '');

function fixed(number: Decimal, places: number, grouped = false): string {
  const whole = wholeDigits(number) || '0';
  const fraction = fractionDigits(number).padEnd(places, '0');
  return (grouped ? whole.replace(/\B(?=(\d{3})+$)/g, ',') : whole) + (fraction && `.${fraction}`);
}

function scientific({ digits, point }: Decimal, places: number, letter: string, exponentWidth: number): string {
  const exponent = digits ? point - 1 : 0;
  const power = String(Math.abs(exponent)).padStart(exponentWidth, '0');
  return `${fixed({ digits, point: 1 }, places)}${letter}${exponent < 0 ? '-' : '+'}${power}`;
}

const general = (number: Decimal, precision: number, letter: string): string =>
  number.point > precision || number.point < -3 ? scientific(number, 0, letter, 2) : fixed(number, 0);

export function formatFloat(value: number, exponentLetter = 'E'): string {
  if (!Number.isFinite(value)) return String(value);
  return signOf(value) + general(shortest(value), 17, exponentLetter);
}

function formatInteger(value: bigint, letter: string, width: number): string {
  if (letter === 'D' || letter === 'd') return signOf(value) + String(value < 0 ? -value : value).padStart(width, '0');
  const digits = BigInt.asUintN(64, value).toString(letter === 'B' || letter === 'b' ? 2 : 16);
  return (letter === 'X' ? digits.toUpperCase() : digits).padStart(width, '0');
}

/** Applies a .NET numeric format string. Undefined when that format does not exist for this kind of number. */
export function formatNumber(value: bigint | number, format: string): string | undefined {
  const isFloat = typeof value === 'number';
  if (isFloat && !Number.isFinite(value)) return String(value).replace('Infinity', '∞');
  const [, letter, digits] = STANDARD_FORMAT.exec(format || 'G') ?? [];
  if (!letter) return formatPicture(value, format);
  const kind = letter.toUpperCase();
  const exponentLetter = kind === letter ? 'E' : 'e';
  const precision = Number(digits);
  const sign = signOf(value);
  switch (kind) {
    case 'B':
    case 'D':
    case 'X':
      return isFloat ? undefined : formatInteger(value, letter, precision);
    case 'G':
    case 'R':
      if (isFloat && (!precision || kind === 'R')) return formatFloat(value, exponentLetter);
      if (!precision) return String(value);
      return sign + general(round(exactly(value), precision, isFloat), precision, exponentLetter);
    case 'C':
    case 'E':
    case 'F':
    case 'N':
    case 'P': {
      const places = digits ? precision : DEFAULT_PLACES[kind];
      const number = shift(exactly(value), kind === 'P' ? 2 : 0);
      if (kind === 'E') return sign + scientific(round(number, places + 1, isFloat), places, letter, 3);
      const text = fixed(round(number, number.point + places, isFloat), places, kind !== 'F');
      return `${sign}${kind === 'C' ? '$' : ''}${text}${kind === 'P' ? '%' : ''}`;
    }
    default:
      return undefined;
  }
}
