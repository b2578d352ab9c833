import type { EvaluationInput } from './api/input.ts';
import { printResidual } from './expression/print.ts';
import { quoted, writeScalar } from './json/write.ts';
import { evaluateDeployment, type Outcome } from './template/evaluate.ts';
import type { Resource } from './template/resource.ts';
import type { Run } from './template/run.ts';
import { ArmObject } from './values/object.ts';
import { Failure, Marked, SECRET, Unknown, unmarked } from './values/special.ts';
import type { Value } from './values/value.ts';

function write(value: Value, run: Run): string {
  if (typeof value === 'string') return quoted(value);
  if (value === null || typeof value !== 'object') return writeScalar(value);
  if (value instanceof ArmObject) {
    const { keys, values } = value;
    let text = '';
    for (let at = 0; at < keys.length; at++)
      text += `${at ? ',' : ''}${quoted(keys[at] as string)}:${write(values[at] as Value, run)}`;
    return `{${text}}`;
  }
  if (value instanceof Marked)
    return value.marks & SECRET && !run.revealSecrets ? '{"$secret":true}' : write(value.value, run);
  if (value instanceof Unknown) return `{"$unknown":${quoted(`[${printResidual(value, run)}]`)}}`;
  if (value instanceof Failure) return `{"$error":"${value.code}"}`;
  let text = '';
  for (let at = 0; at < value.length; at++) text += (at ? ',' : '') + write(value[at] as Value, run);
  return `[${text}]`;
}

/** A resource as the report lists it. */
export function reportedResource(resource: Resource): ArmObject {
  const { declaration, identity, condition } = resource;
  const reported = new ArmObject();
  if (!declaration.isExtension) reported.add('id', resource.id);
  reported.add('type', declaration.type);
  if (declaration.isExtension) reported.add('symbolicName', declaration.symbolicName ?? null);
  else reported.add('name', identity.nameValue);
  const doubt = condition.verdict instanceof Failure ? condition.verdict : resource.doubt;
  if (doubt) reported.add('condition', doubt);
  if (!resource.isActive) return reported;
  if (!declaration.fields.apiVersion && !declaration.isExtension)
    reported.add('apiVersion', resource.profileApiVersion);
  for (const [name, { value }] of resource.fields) if (unmarked(value) !== null) reported.add(name, value);
  const properties = resource.properties?.value ?? null;
  if (unmarked(properties) !== null) reported.add('properties', properties);
  return reported;
}

export const isReported = ({ declaration }: Resource): boolean => !declaration.isModule && !declaration.isExisting;

export function writeReport({ run, root, resources }: Outcome): string {
  const list = (ofExtensions: boolean) =>
    resources
      .filter((resource) => isReported(resource) && resource.declaration.isExtension === ofExtensions)
      .map((resource) => write(reportedResource(resource), run))
      .join();
  const outputs = (root?.allOutputs() ?? []).flatMap(({ declaration, value }) =>
    value === undefined ? [] : [[declaration.name, value] as const],
  );
  const diagnostics = JSON.stringify(run.diagnostics.findings().map((finding) => run.diagnostics.describe(finding)));
  const extensions = list(true);
  return (
    `{"resources":[${list(false)}],"outputs":${write(ArmObject.from(outputs), run)},"diagnostics":${diagnostics}` +
    `${extensions && `,"extensionResources":[${extensions}]`}}`
  );
}

/** Evaluates a template and returns the report as JSON text, which keeps 64-bit integers whole. */
export const report = (input: EvaluationInput): string => writeReport(evaluateDeployment(input));
