import type { Context } from '../api/input.ts';
import { listNames } from '../diagnostics/wording.ts';
import { CLOUD_NAMES } from './clouds.ts';
import { isGuid } from './ids.ts';
import type { Run } from './run.ts';
import { SCOPE_PHRASES } from './target.ts';

type Form = [accepts: (text: string) => boolean, phrase: string];

const oneOf = (names: readonly string[]): Form => [(text) => names.includes(text), `one of ${listNames(names)}`];
const GUID: Form = [isGuid, 'a GUID'];
const NAME: Form = [(text) => !text.includes('/'), 'a name, without slashes'];
const INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/;

const FORMS: Record<keyof Context, Form> = {
  tenantId: NAME,
  subscriptionId: NAME,
  managementGroup: NAME,
  resourceGroup: NAME,
  location: NAME,
  deploymentName: NAME,
  scope: oneOf(Object.keys(SCOPE_PHRASES)),
  cloud: oneOf(CLOUD_NAMES),
  utcNow: [(text) => INSTANT.test(text) && !Number.isNaN(Date.parse(text)), 'an instant such as 2030-01-31T12:00:00Z'],
  newGuid: GUID,
  templateUri: [(text) => /^https?:\/\/./i.test(text), 'an http or https address'],
};

/** The context without its empty fields, and without those that have the wrong form, which are reported. */
export function readContext(run: Run): Context {
  const context: Record<string, string> = {};
  for (const [field, [accepts, phrase]] of Object.entries(FORMS)) {
    const given: unknown = run.input.context?.[field as keyof Context];
    const text = typeof given === 'string' ? given.trim() : '';
    if (text === '') continue;
    if (accepts(text)) {
      context[field] = text;
    } else {
      const message = `The context's ${field} must be ${phrase}.`;
      run.diagnostics.add(
        { code: 'context-invalid', message, subject: field },
        { file: run.templatePath, start: 0, end: 0 },
      );
    }
  }
  return context;
}
