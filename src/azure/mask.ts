import type { WhatIfResult } from './what-if-result.ts';

/** Masking a shorter secret would blot out ordinary text, and so give the secret away. */
const SHORTEST_MASKED = 4;

/** Azure is sent the values of secure parameters, and may repeat them in a message or a property. */
export const masked = (text: string, secrets: readonly string[]): string =>
  secrets
    .filter((secret) => secret.length >= SHORTEST_MASKED)
    .flatMap((secret) => [JSON.stringify(secret).slice(1, -1), secret])
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, '••••••'), text);

export function maskedResult({ changes, diagnostics }: WhatIfResult, secrets: readonly string[]): WhatIfResult {
  const mask = (text: string | undefined) => text && masked(text, secrets);
  return {
    changes: changes.map((change) => ({
      ...change,
      resourceId: masked(change.resourceId, secrets),
      unsupportedReason: mask(change.unsupportedReason),
      properties: change.properties.map((row) => ({ ...row, before: mask(row.before), after: mask(row.after) })),
    })),
    diagnostics: diagnostics.map((item) => ({
      ...item,
      message: masked(item.message, secrets),
      target: mask(item.target),
    })),
  };
}
