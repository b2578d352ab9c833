import { listNames, suggest } from '../diagnostics/wording.ts';
import { memberOf } from '../expression/access.ts';
import { rebase, unknownMember } from '../expression/residual.ts';
import { lazily } from '../lazily.ts';
import { HOLDS_FAILURE, HOLDS_UNKNOWN, holds } from '../values/measure.ts';
import { ArmObject } from '../values/object.ts';
import {
  CURRENT,
  Failure,
  Marked,
  PREDICTED,
  SECRET,
  SuppliedObject,
  Unknown,
  marksOf,
  unmarked,
  withMarks,
} from '../values/special.ts';
import { isArray, isObject, type Plain, type Value } from '../values/value.ts';
import type { Deployment } from './deployment.ts';
import { unqualified } from './ids.ts';
import type { NeedRecord } from './needs.ts';
import type { Resource } from './resource.ts';
import { targetOfId } from './target.ts';

/** What `reference(…, 'Full')` adds to a resource's own fields. */
function envelope(id: string, apiVersion: Value, isDeclared: boolean): Record<string, Value | undefined> {
  const { subscriptionId, resourceGroup } = targetOfId(id, 0);
  return {
    apiVersion,
    subscriptionId,
    resourceGroupName: resourceGroup,
    resourceId: unqualified(id),
    referenceApiVersion: apiVersion,
    condition: true,
    isConditionTrue: true,
    isTemplateResource: isDeclared,
    isAction: false,
    provisioningOperation: isDeclared ? 'Create' : 'Read',
  };
}

/** The value of `reference()` from Azure's answer. */
export function answeredReference(need: NeedRecord, id: string, apiVersion: Value, isFull: boolean): Value | undefined {
  const { answer, body } = need;
  if (!answer || !body) return undefined;
  if (!isFull) return memberOf(answer, 'properties') ?? new Marked(new ArmObject(), answer.marks);
  const full = ArmObject.from<Plain>(body.entries().filter(([key]) => !/^(id|name|type)$/i.test(key)));
  for (const [key, value] of Object.entries(envelope(id, apiVersion, false)))
    if (value !== undefined) full.set(key, unmarked(value) as Plain);
  return new Marked(full, answer.marks, answer.trail);
}

/**
 * A part of a resource that the template declares. The provider adds to every object, so an object stays unknown but
 * for its declared members and, where the resource exists already, its current ones.
 */
function predict(declared: Value | undefined, current: Value | undefined, unknown: Unknown, predicts: boolean): Value {
  const bare = unmarked(declared ?? null);
  if (bare === null) return current === undefined ? unknown : withMarks(current, CURRENT);
  if (bare instanceof Failure) return bare;
  if (bare instanceof Unknown || (!predicts && !isObject(bare))) return unknown;
  const marks = marksOf(declared);
  if (isArray(bare)) {
    const items = bare.map((item, index) => predict(item, undefined, unknownMember(unknown, BigInt(index)), predicts));
    return new Marked(items, PREDICTED | marks);
  }
  if (!isObject(bare)) return new Marked(bare, PREDICTED | marks);
  unknown.secret ||= (marks & SECRET) !== 0;
  unknown.partial = lazily(() => {
    const existing = current instanceof Marked && isObject(current.value) ? current : undefined;
    const keys = [
      ...bare.keys,
      ...(isObject(existing?.value) ? existing.value.keys.filter((key) => bare.indexOf(key) < 0) : []),
    ];
    const member = (key: string) => {
      const own = bare.get(key);
      const now = existing && (existing.value as ArmObject).indexOf(key) >= 0 ? memberOf(existing, key) : undefined;
      return predict(own === undefined ? own : withMarks(own, marks), now, unknownMember(unknown, key), predicts);
    };
    const members = keys.map((key) => [key, member(key)] as const);
    return ArmObject.from(members.filter(([, value]) => !(value instanceof Unknown) || value.partial));
  });
  return unknown;
}

/** Makes `unknown` the value of `reference()` to a resource that the template deploys. Its body is evaluated only if read. */
export function declaredReference(
  resource: Resource,
  unknown: Unknown,
  need: NeedRecord | undefined,
  isFull: boolean,
): Unknown {
  const { exporting } = resource.deployment.run;
  const predicts = !exporting || exporting.inlinePredicted;
  const { id } = resource.identity;
  unknown.partial = lazily(() => {
    const properties = resource.properties?.value ?? new ArmObject();
    const fields = Object.fromEntries(resource.fields.map(([name, site]) => [name, site.value]));
    const declared = isFull ? ArmObject.of({ ...fields, properties }) : properties;
    const current = need && answeredReference(need, id, fields.apiVersion ?? null, isFull);
    const whole = predict(declared, current, unknown.restated(unknown.residual, unknown.size, unknown.depth), predicts);
    const members = whole instanceof Unknown ? whole.partial?.() : undefined;
    unknown.secret ||= (marksOf(whole) & SECRET) !== 0;
    // No provider makes up an identity, so one that is declared as null is predicted to stay away.
    const hasNone = isFull && predicts && fields.identity === null && members?.get('identity') === undefined;
    return hasNone
      ? ArmObject.from([...(members?.entries() ?? []), ['identity', withMarks(null, PREDICTED)]])
      : members;
  });
  return unknown;
}

/** A module's outputs as `reference()` gives them, or with `withSecrets` as bare values by name. */
export function outputsOf(child: Deployment, outputs: Unknown, withSecrets: boolean): Value {
  const hidesSecrets = child.run.exporting !== undefined;
  const object = new ArmObject();
  for (const { declaration, value } of child.allOutputs()) {
    const { name, type } = declaration;
    if (value === undefined) continue;
    const local = () =>
      withSecrets ? unknownMember(outputs, name) : unknownMember(unknownMember(outputs, name), 'value');
    const entering = holds(value, HOLDS_UNKNOWN) || hidesSecrets ? rebase(value, local, hidesSecrets) : value;
    if (withSecrets) object.add(name, entering);
    else if (!type.isSecure || holds(value, HOLDS_FAILURE))
      object.add(name, ArmObject.of({ type: type.outputName, value: entering }));
    else object.add(name, secureOutput(name, type.outputName ?? ''));
  }
  const supplied = new SuppliedObject(object);
  supplied.explainAbsence = (key) => {
    const has = object.size ? ` It has ${listNames(object.keys)}.` : '';
    const message = child.template.outputs.get(key)
      ? `The module's output '${key}' is skipped, since its condition is false.`
      : `The module '${child.module?.label}' has no output '${key}'.${suggest(key, object.keys)}${has}`;
    return {
      code: 'reference-target',
      message,
      stage: 'deployment',
      advice: 'Read an output that the module gives, or use tryGet().',
    };
  };
  return supplied;
}

function secureOutput(name: string, type: string): SuppliedObject {
  const output = new SuppliedObject(ArmObject.of({ type }));
  output.explainAbsence = () => ({
    code: 'reference-target',
    stage: 'deployment',
    message: `The output '${name}' is secure, so reference() gives its type and no value.`,
    advice: `Read it with listOutputsWithSecureValues(module, apiVersion).${name}, as Bicep 0.35 and later do.`,
  });
  return output;
}

/** Makes `unknown` the value of `reference()` to a module: its outputs are known, and the rest of its record is not. */
export function moduleReference(child: Deployment, unknown: Unknown, isFull: boolean): Unknown {
  const properties = isFull ? unknownMember(unknown, 'properties') : unknown;
  const mode = child.module?.expansion.sites.mode?.value;
  properties.partial = lazily(() =>
    ArmObject.of({
      mode: typeof mode === 'string' ? mode : undefined,
      outputs: outputsOf(child, unknownMember(properties, 'outputs'), false),
    }),
  );
  if (isFull) unknown.partial = () => ArmObject.of({ properties });
  return unknown;
}
