import { evaluate, report } from '../index.ts';

export const CONTEXT = {
  tenantId: '00000000-0000-0000-0000-000000000001',
  managementGroup: 'platform',
  subscriptionId: '11111111-1111-1111-1111-111111111111',
  resourceGroup: 'demo-rg',
  location: 'westeurope',
  deploymentName: 'main',
};
export const SUBSCRIPTION = `/subscriptions/${CONTEXT.subscriptionId}`;
export const GROUP = `${SUBSCRIPTION}/resourceGroups/demo-rg`;
export const VERSION = '2020-01-01';

const SCHEMAS = {
  resourceGroup: '2019-04-01/deploymentTemplate',
  subscription: '2018-05-01/subscriptionDeploymentTemplate',
  managementGroup: '2019-08-01/managementGroupDeploymentTemplate',
  tenant: '2019-08-01/tenantDeploymentTemplate',
};

/** A whole template. Resources given by symbolic name bring their language version with them. */
export const template = (parts = {}, scope = 'resourceGroup') => ({
  $schema: `https://schema.management.azure.com/schemas/${SCHEMAS[scope]}.json#`,
  contentVersion: '1.0.0.0',
  ...(parts.resources && !Array.isArray(parts.resources) && { languageVersion: '2.0' }),
  resources: [],
  ...parts,
});

export const resource = (name, fields = {}) => ({ type: 'A.B/c', apiVersion: VERSION, name, ...fields });
export const idOf = (name) => `${GROUP}/providers/A.B/c/${name}`;

export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

const deployment = (name, fields, properties) => ({
  type: 'Microsoft.Resources/deployments',
  apiVersion: '2022-09-01',
  name,
  ...fields,
  properties: { mode: 'Incremental', ...properties },
});

export const entries = (values) => values && mapValues(values, (value) => ({ value }));

export const module = (name, parts, { args, ...fields } = {}) =>
  deployment(name, fields, {
    expressionEvaluationOptions: { scope: 'inner' },
    parameters: entries(args),
    template: template(parts),
  });

export const outerModule = (name, parts, fields = {}) => deployment(name, fields, { template: template(parts) });

export const linkedModule = (name, templateLink, properties = {}) =>
  deployment(name, {}, { templateLink, ...properties });

/** Outputs of any type. */
export const outputs = (values) => ({ outputs: mapValues(values, (value) => ({ value })) });

export const fact = (key, body, source = 'mock') => ({ key, source, body: JSON.stringify(body) });

/** `values` are those of the parameters file, and the other options are the input's own. */
export const inputOf = (parts, { values, scope, ...options } = {}) => ({
  template: typeof parts === 'string' ? parts : JSON.stringify(template(parts, scope), null, 2),
  parameters: values && JSON.stringify({ parameters: entries(values) }, null, 2),
  context: CONTEXT,
  ...options,
});

export const reportOf = (parts, options) => JSON.parse(report(inputOf(parts, options)));

export const errorsOf = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === 'error');

/** An evaluation, with `at` to select the start of a piece of the template's text. */
export function open(parts, options) {
  const input = inputOf(parts, options);
  const at = (text, instance = 0) => {
    const offset = input.template.indexOf(text);
    if (offset < 0) throw new Error(`The template does not hold ${text}.`);
    return { file: 'template.json', offset, instance };
  };
  return { ...evaluate(input), input, at, sourceAt: ({ start, end }) => input.template.slice(start, end) };
}
