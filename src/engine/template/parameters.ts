import { rebase, unknownCall } from '../expression/residual.ts';
import { HOLDS_UNKNOWN, measure } from '../values/measure.ts';
import { SECRET, unmarked, withMarks, type Cause } from '../values/special.ts';
import type { Value } from '../values/value.ts';
import type { Argument } from './arguments.ts';
import { conform } from './conform.ts';
import type { Deployment } from './deployment.ts';
import { evaluateJson } from './json-values.ts';
import type { ParameterDeclaration } from './model.ts';
import { headOf } from './shape.ts';
import type { Site } from './site.ts';

/** A parameter's value in one deployment, and where it came from. */
export interface Parameter {
  readonly value: Value;
  readonly from?: { role: 'default' | 'argument' | 'parameters file'; site: Site };
}

function unknownParameter(
  deployment: Deployment,
  { name, type }: ParameterDeclaration,
  causes: readonly Cause[],
): Value {
  const unknown = deployment.run.symbols.identify(unknownCall('parameters', [name], causes));
  return withMarks(unknown, type.isSecure ? SECRET : 0);
}

function unsupplied(deployment: Deployment, declaration: ParameterDeclaration, argument: Argument | undefined): Value {
  const { run, module } = deployment;
  const { name, key } = declaration;
  const related = [{ ...key.span, message: 'It is declared here.' }];
  if (argument) {
    const message = `The parameter '${name}' is given null, which counts as no value, and it has no default.`;
    return argument.site.frame.fail({ code: 'parameter-required', message, related }, headOf(argument.site.node));
  }
  if (module) {
    const { fields, node } = module.declaration;
    const message = `The module is not given its parameter '${name}', which has no default.`;
    const at = fields.properties?.member('parameters')?.key ?? fields.name ?? node;
    return module.propertiesFrame.fail({ code: 'parameter-required', message, related, subject: name }, headOf(at));
  }
  const reason = `The parameter '${name}' has no value yet.`;
  const need = run.needs.ask({ key: `parameter:${name}`, request: { kind: 'parameter', name }, label: name, reason });
  need.askedBy(key.span, deployment.frame);
  deployment.frame.fail({ code: 'parameter-unsupplied', message: reason }, key.span);
  return unknownParameter(deployment, declaration, need.causes);
}

export function bindParameter(deployment: Deployment, declaration: ParameterDeclaration): Parameter {
  const { run } = deployment;
  const { name, type, defaultValue } = declaration;
  const { given, all } = deployment.arguments;
  const argument = given.get(name);
  const entering = (value: Value) => {
    const hidesSecrets = run.exporting !== undefined;
    const isForeign = measure(value).holds & (HOLDS_UNKNOWN | (hidesSecrets ? SECRET : 0));
    return isForeign ? rebase(value, () => unknownCall('parameters', [name]), hidesSecrets) : value;
  };
  if (all) return { value: withMarks(entering(all), type.isSecure ? SECRET : 0) };
  if (argument?.keyVault !== undefined) {
    const causes = [{ reason: `The parameter '${name}' is a Key Vault secret, which only Azure reads.` }];
    return { value: withMarks(unknownParameter(deployment, declaration, causes), SECRET) };
  }
  if (argument && unmarked(argument.site.value) !== null) {
    const { site } = argument;
    const value = entering(conform(site.value, type, 'The parameter', name, site));
    return { value, from: { role: site.frame.place === 'parametersFile' ? 'parameters file' : 'argument', site } };
  }
  if (defaultValue) {
    const site = evaluateJson(defaultValue, deployment.frame.at('default'));
    const value = conform(site.value, type, 'The parameter', name, site);
    // `newGuid()` and `utcNow()` are valid only here, so the export must go on reading the parameter.
    return { value: run.exporting ? entering(value) : value, from: { role: 'default', site } };
  }
  if (type.isNullable) return { value: null, from: argument && { role: 'argument', site: argument.site } };
  return { value: unsupplied(deployment, declaration, argument) };
}
