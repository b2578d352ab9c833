import type { Fault } from '../diagnostics/fault.ts';
import { plural, suggest } from '../diagnostics/wording.ts';
import type { Invocation } from '../expression/invocation.ts';
import { templateFamilies } from '../template/functions/families.ts';
import type { Template } from '../template/model.ts';
import type { FunctionDeclaration, FunctionFamily } from './declaration.ts';
import { PURE_FAMILIES } from './pure.ts';

export interface KnownFunction {
  readonly declaration: FunctionDeclaration<Invocation>;
  readonly fewest: number;
  readonly most: number;
  readonly steps: number;
  /** Its result has been measured already, where it was made. */
  readonly passesValuesOn: boolean;
  /** An error among its arguments stays in its slot, as it does in an array or object that is written as JSON. */
  readonly keepsErrors: boolean;
}

const PASS_VALUES_ON = ['if', 'coalesce', 'tryGet', 'parameters', 'variables', 'lambdaVariables'];

export const functionFamilies = (): FunctionFamily<Invocation>[] => [...templateFamilies(), ...PURE_FAMILIES];

let byName: Map<string, KnownFunction> | undefined;

function index(): Map<string, KnownFunction> {
  const known = new Map<string, KnownFunction>();
  const all = functionFamilies().flatMap(({ functions, steps }) =>
    functions.map((declaration) => ({ declaration, steps })),
  );
  for (const { declaration, steps } of all) {
    const { name, parameters } = declaration;
    const entry = {
      declaration,
      steps,
      fewest: parameters.filter((parameter) => !parameter.endsWith('?') && !parameter.startsWith('...')).length,
      most: parameters.some((parameter) => parameter.startsWith('...')) ? Infinity : parameters.length,
      keepsErrors: name === 'createArray' || name === 'createObject',
      passesValuesOn: PASS_VALUES_ON.includes(name),
    };
    known.set(name, entry).set(name.toLowerCase(), entry);
  }
  return known;
}

export function findFunction(name: string): KnownFunction | undefined {
  byName ??= index();
  return (
    byName.get(name) ?? byName.get(name.toLowerCase()) ?? (/^list[^.]*$/i.test(name) ? byName.get('list*') : undefined)
  );
}

export function parameterName({ declaration: { parameters } }: KnownFunction, position: number): string {
  const rest = parameters.findIndex((parameter) => parameter.startsWith('...'));
  // A parameter that only begins a list is numbered like the rest of it.
  const isListed =
    rest >= 0 && (position >= rest || /^(first|second|scopeOrType|typeOrName)$/.test(parameters[position] ?? ''));
  return isListed ? `argument ${position + 1}` : (parameters[position] ?? '').replace('?', '');
}

export function arityFault({ declaration: { name, parameters }, fewest, most }: KnownFunction, count: number): Fault {
  const takes =
    most === Infinity
      ? `at least ${plural(fewest, 'argument')}`
      : (fewest < most ? `${fewest} to ` : '') + plural(most, 'argument');
  return {
    code: 'argument-count',
    message: `${name}(${parameters.join(', ')}) takes ${takes}, and is given ${count}.`,
  };
}

export function unknownFunctionFault(name: string, template: Template): Fault {
  const builtIn = functionFamilies().flatMap(({ functions }) => functions.map((declaration) => declaration.name));
  const inNamespace = template.functions.names.find((own) => own.toLowerCase().endsWith(`.${name.toLowerCase()}`));
  const hint = inNamespace
    ? ` Did you mean '${inNamespace}'?`
    : suggest(name, [...template.functions.names, ...builtIn]);
  return { code: 'function-missing', message: `There is no function '${name}'.${hint}` };
}
