import type { Invocation } from '../../expression/invocation.ts';
import type { FunctionFamily } from '../../functions/declaration.ts';
import { AZURE_DATA } from './azure-data.ts';
import { DECLARATIONS } from './declarations.ts';
import { RESOURCE_IDS } from './resource-ids.ts';
import { RUNTIME } from './runtime.ts';
import { SCOPES } from './scopes.ts';

/** The functions that need to know where they are called. A function, since their files and the evaluator's import each other. */
export const templateFamilies = (): FunctionFamily<Invocation>[] => [
  DECLARATIONS,
  SCOPES,
  RESOURCE_IDS,
  RUNTIME,
  AZURE_DATA,
];
