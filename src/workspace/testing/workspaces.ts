import { removeSecrets } from '../secrets/remove.ts';
import { workspaceOf } from '../workspace.ts';

export const templateWith = (parameters, rest = {}) => JSON.stringify({ parameters, resources: [], ...rest }, null, 2);

export const parametersFile = (values) =>
  JSON.stringify(
    { parameters: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])) },
    null,
    2,
  );

export const shareable = (template, rest = {}) => removeSecrets(workspaceOf(template, rest)).workspace;

export function faultOf(action) {
  try {
    action();
  } catch (error) {
    return error.fault ?? error;
  }
}
