import { VERSION, module, outputs, resource } from '../templates.ts';

/** `at` is the exact text that is underlined, and `says` a part of the message. The rest are fields of the diagnostic. */
export const fault = (name, parts, expected, options) => ({ name, parts, expected, options });

export const EARLY = { stage: 'validation', azureCode: 'InvalidTemplate' };
export const IN_OUTPUT = { stage: 'deployment', azureCode: 'DeploymentOutputEvaluationFailed' };
export const UNREAD = { stage: 'validation', azureCode: 'InvalidRequestContent' };
export const NO_OBJECTION = { stage: undefined, azureCode: undefined };

export const one = (fields) => ({ resources: [resource('a', fields)] });
export const variable = (value) => ({ variables: { v: value } });
export const looped = (name, count, fields) =>
  resource(`[concat('${name}', copyIndex())]`, { copy: { name, count }, ...fields });
export const many = (count, value) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`n${at}`, value]));
export const userFunction = (value) => ({
  functions: [{ namespace: 'my', members: { f: { output: { type: 'int', value } } } }],
});
export const maker = (fields) => module('maker', outputs({ name: 'made' }), fields);
export const READ = "reference('maker')";
export const MADE = `[${READ}.outputs.name.value]`;
export const OUTSIDE = `reference('A.B/c/x', '${VERSION}')`;
export const tooEarly = (where, parts, says, at = READ) =>
  fault(
    `a runtime value in ${where}`,
    { resources: [maker()], ...parts },
    { code: 'runtime-value-too-early', at, says, ...EARLY },
  );
export const beside = (other) => ({ resources: [maker(), other] });
export const group = (name) => resource(name, { type: 'Microsoft.Resources/resourceGroups', location: 'westeurope' });
