import type { Range } from '../api/location.ts';
import type { KnownFunction } from '../functions/registry.ts';

/** Ranges count characters of the string's content, whose first is the opening bracket. */
export interface Literal extends Range {
  readonly kind: 'literal';
  readonly value: string | bigint;
}

export interface CallExpression extends Range {
  readonly kind: 'call';
  /** As written; a user function's has its namespace and a dot. */
  readonly name: string;
  readonly args: readonly Expression[];
  /** Kept by the evaluator; null when no built-in function has this name. */
  builtIn: KnownFunction | null | undefined;
  /** The access whose target this is. */
  accessedBy: Access | undefined;
}

export interface Access extends Range {
  readonly kind: 'access';
  readonly target: CallExpression | Access;
  /** `.name` is the literal `name`. */
  readonly key: Expression;
  accessedBy: Access | undefined;
}

export type Expression = Literal | CallExpression | Access;

export function visitCalls(expression: Expression, visit: (call: CallExpression) => void): void {
  if (expression.kind === 'access') {
    visitCalls(expression.target, visit);
    visitCalls(expression.key, visit);
  } else if (expression.kind === 'call') {
    visit(expression);
    for (const argument of expression.args) visitCalls(argument, visit);
  }
}

/** The literal keys that are read from a call's result, one after the other. */
export function keysReadFrom(call: CallExpression): (string | bigint)[] {
  const keys = [];
  for (let access = call.accessedBy; access?.key.kind === 'literal'; access = access.accessedBy) {
    keys.push(access.key.value);
  }
  return keys;
}
