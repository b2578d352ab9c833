import { readJson } from '../../engine/index.ts';
import { removeSecrets, workspaceOf } from '../../workspace/index.ts';

const SCHEMA = 'https://schema.management.azure.com/schemas/2019-04-01/deploymentParameters.json#';

/** The parameters file that goes with a resolved template, without any that holds a secret. No text for an empty one. */
export function parametersFile(template: string, parameters: string): { text?: string; omitted: string[] } {
  const { secure, undeclared } = removeSecrets(workspaceOf(template, { parameters: `{"parameters":${parameters}}` }));
  const omitted = [...secure, ...undeclared];
  const kept = readJson(parameters).root.members.filter(({ name }) => !omitted.includes(name));
  if (!kept.length) return { omitted };
  const lines = kept.map(({ key, value }) => `    ${key.source}: ${value.source}`).join(',\n');
  const text = `{\n  "$schema": "${SCHEMA}",\n  "contentVersion": "1.0.0.0",\n  "parameters": {\n${lines}\n  }\n}\n`;
  return { text, omitted };
}
