import { ARRAYS } from './arrays.ts';
import { COLLECTIONS } from './collections.ts';
import { DATES } from './dates.ts';
import type { FunctionFamily } from './declaration.ts';
import { ENCODINGS } from './encodings.ts';
import { HASHES } from './hashes.ts';
import { LAMBDAS } from './lambdas.ts';
import { LOGIC } from './logic.ts';
import { NETWORKS } from './networks.ts';
import { NUMBERS } from './numbers.ts';
import { OBJECTS } from './objects.ts';
import { SETS } from './sets.ts';
import { STRINGS } from './strings.ts';
import { URIS } from './uris.ts';

/** The functions whose result depends on their arguments alone. */
export const PURE_FAMILIES: FunctionFamily[] = [
  LOGIC,
  NUMBERS,
  STRINGS,
  COLLECTIONS,
  ARRAYS,
  OBJECTS,
  SETS,
  LAMBDAS,
  HASHES,
  ENCODINGS,
  URIS,
  DATES,
  NETWORKS,
];
