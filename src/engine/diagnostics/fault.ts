import type { Severity, Stage } from '../api/diagnostic.ts';
import type { DeploymentScope } from '../api/input.ts';
import type { Span } from '../api/location.ts';
import type { Value } from '../values/value.ts';
import type { DiagnosticCode } from './catalogue.ts';

/** Something wrong, before it is given its place. What it leaves out comes from the catalogue. */
export interface Fault {
  code: DiagnosticCode;
  message: string;
  severity?: Severity;
  stage?: Stage;
  azureCode?: string;
  advice?: string;
  values?: { label: string; value: Value }[];
  related?: (Span & { message: string })[];
  suggestedScope?: DeploymentScope;
  /** Tells apart different faults with one code at one place. */
  subject?: string;
  /** Gives more to say, once everything else has been evaluated. */
  addendum?: () => string;
}
