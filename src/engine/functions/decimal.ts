/** A number without its sign, as `0.digits` times ten to the power of `point`. Zero has no digits. */
export interface Decimal {
  /** No zero at either end. */
  readonly digits: string;
  readonly point: number;
}

function decimal(digits: string, point: number): Decimal {
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return { digits: digits.slice(0, end), point: end ? point : 0 };
}

/** Every digit: a float is a whole number over a power of two, so its digits end. */
export function exactly(value: bigint | number): Decimal {
  let halvings = 0;
  for (; typeof value === 'number' && !Number.isInteger(value); halvings++) value *= 2;
  const digits = String(BigInt(value) * 5n ** BigInt(halvings)).replace('-', '');
  return decimal(digits, digits.length - halvings);
}

/** The fewest digits that read back as this float. */
export function shortest(value: number): Decimal {
  const [mantissa = '', exponent] = Math.abs(value).toExponential().split('e');
  return decimal(mantissa.replace('.', ''), Number(exponent) + 1);
}

export const shift = ({ digits, point }: Decimal, places: number): Decimal => decimal(digits, point + places);

/** Keeps this many leading digits. An exact half goes up, or else to the even digit. */
export function round(number: Decimal, kept: number, halfToEven = false): Decimal {
  const { digits, point } = number;
  if (kept >= digits.length) return number;
  if (kept < 0) return decimal('', 0);
  const head = digits.slice(0, kept);
  const tail = digits.slice(kept);
  if (tail < '5' || (halfToEven && tail === '5' && Number(head.slice(-1)) % 2 === 0)) return decimal(head, point);
  const raised = String(BigInt(head) + 1n);
  return decimal(raised, point + raised.length - kept);
}

/** Empty below one. */
export const wholeDigits = ({ digits, point }: Decimal): string =>
  point > 0 ? digits.slice(0, point).padEnd(point, '0') : '';

export const fractionDigits = ({ digits, point }: Decimal): string =>
  point < 0 ? '0'.repeat(-point) + digits : digits.slice(point);
