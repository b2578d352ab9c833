const $schema = 'https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#';

export const templateOf = (sections: object) => ({ $schema, contentVersion: '1.0.0.0', resources: [], ...sections });

export const moduleOf = (name: string, properties: object, rest: object = {}) => ({
  type: 'Microsoft.Resources/deployments',
  apiVersion: '2025-04-01',
  name,
  ...rest,
  properties: { mode: 'Incremental', expressionEvaluationOptions: { scope: 'inner' }, ...properties },
});

export const times = <Item>(length: number, item: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => item(index));
