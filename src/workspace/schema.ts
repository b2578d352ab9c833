import * as v from 'valibot';
import type { Context } from '../engine/index.ts';
import { WorkspaceError } from './error.ts';
import { SHARING_LIMITS } from './limits.ts';
import type { Mock, Workspace } from './workspace.ts';

/** Stops the build when a field is added to the type and not here, where it would be dropped in silence. */
type EveryField<Type> = Record<keyof Type, v.GenericSchema>;

const optionalText = v.optional(v.string());
const index = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const files = v.array(v.object({ path: v.string(), text: v.string() }));

const workspaceSchema = v.object({
  template: files.item,
  parameters: v.string(),
  parametersSource: optionalText,
  files,
  context: v.object({
    tenantId: optionalText,
    managementGroup: optionalText,
    subscriptionId: optionalText,
    resourceGroup: optionalText,
    location: optionalText,
    deploymentName: optionalText,
    scope: v.optional(v.picklist(['resourceGroup', 'subscription', 'managementGroup', 'tenant'])),
    cloud: v.optional(v.picklist(['AzureCloud', 'AzureUSGovernment', 'AzureChinaCloud'])),
    utcNow: optionalText,
    newGuid: optionalText,
    templateUri: optionalText,
  } satisfies EveryField<Context>),
  mocks: v.array(
    v.object({ key: v.string(), body: v.string(), secret: v.optional(v.boolean()) } satisfies EveryField<Mock>),
  ),
  bicep: v.optional(v.object({ entry: v.string(), files } satisfies EveryField<NonNullable<Workspace['bicep']>>)),
  selection: v.optional(v.object({ file: v.string(), offset: index, instance: index })),
} satisfies EveryField<Workspace>);

/** A copy with a workspace's fields and no others, in a fixed order. `what` names the data's source in the error. */
export function checkWorkspace(data: unknown, what: string): Workspace {
  const result = v.safeParse(workspaceSchema, data, { abortEarly: true });
  if (result.success) return result.output;
  const field = v.getDotPath(result.issues[0]) ?? 'content';
  throw new WorkspaceError('damaged', `This ${what} is damaged: its ${field} is missing or of the wrong kind.`);
}

/** The same for what passes between people, which must also be of a size that the page can list. */
export function checkSharedWorkspace(data: unknown, what: string): Workspace {
  const workspace = checkWorkspace(data, what);
  const counts = {
    files: workspace.files.length + (workspace.bicep?.files.length ?? 0),
    mocks: workspace.mocks.length,
  };
  for (const kind of ['files', 'mocks'] as const) {
    if (counts[kind] > SHARING_LIMITS[kind])
      throw new WorkspaceError('too-large', `A ${what} may hold ${SHARING_LIMITS[kind]} ${kind}, not ${counts[kind]}.`);
  }
  return workspace;
}
