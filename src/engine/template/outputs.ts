import { Failure, Marked, Unknown, unmarked } from '../values/special.ts';
import { TYPE_PHRASES, typeOf, type Value } from '../values/value.ts';
import type { JsonNode } from '../json/node.ts';
import { unknownCall } from '../expression/residual.ts';
import { conform } from './conform.ts';
import type { Deployment } from './deployment.ts';
import type { Frame } from './frame.ts';
import { evaluateJson, evaluateLoop } from './json-values.ts';
import type { OutputDeclaration } from './model.ts';
import type { Site } from './site.ts';

export interface Condition {
  readonly verdict: boolean | Unknown | Failure;
  readonly site?: Site;
}

export const ALWAYS: Condition = { verdict: true };

export function evaluateCondition(node: JsonNode | undefined, frame: Frame): Condition {
  if (!node) return ALWAYS;
  const site = evaluateJson(node, frame.at('condition'));
  const { value } = site;
  if (value instanceof Marked || value instanceof Unknown) value.trail?.use();
  const verdict = unmarked(value);
  if (typeof verdict === 'boolean' || verdict instanceof Unknown || verdict instanceof Failure)
    return { verdict, site };
  const message = `A condition must be a boolean, and this is ${TYPE_PHRASES[typeOf(verdict)]}.`;
  return {
    verdict: frame.fail({ code: 'value-type', message, values: [{ label: 'condition', value }] }, node.span),
    site,
  };
}

export interface Output {
  readonly declaration: OutputDeclaration;
  readonly condition: Condition;
  /** Absent when the output is skipped. */
  readonly value?: Value;
  /** What it is if it is not skipped, with its secure parts marked. */
  readonly site?: Site;
}

export function evaluateOutput(deployment: Deployment, declaration: OutputDeclaration): Output {
  const { name, type, copy } = declaration;
  const condition = evaluateCondition(declaration.condition, deployment.frame);
  const { verdict } = condition;
  if (verdict === false) return { declaration, condition };
  if (verdict instanceof Failure) return { declaration, condition, value: verdict };
  const frame = deployment.frame.with({ place: 'output', undecided: verdict !== true });
  const computed = copy
    ? evaluateLoop(copy, { key: '', name: '' }, frame, 'nowhere')
    : evaluateJson(declaration.value as JsonNode, frame);
  const site = { ...computed, value: conform(computed.value, type, 'The output', name, computed) };
  const value = verdict === true ? site.value : unknownCall('if', [verdict, site.value, null]);
  return { declaration, condition, value, site };
}
