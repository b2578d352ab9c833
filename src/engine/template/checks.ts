import { listWords } from '../diagnostics/wording.ts';
import { hasToken } from '../expression/symbols.ts';
import type { JsonNode } from '../json/node.ts';
import { AZURE_LIMITS } from '../limits.ts';
import { sameIgnoringCase } from '../values/object.ts';
import { Failure, marksOf, unmarked } from '../values/special.ts';
import { isObject } from '../values/value.ts';
import type { Deployment } from './deployment.ts';
import type { Group } from './group.ts';
import { GROUP_TYPE } from './ids.ts';
import type { Resource } from './resource.ts';
import type { Run } from './run.ts';
import { headOf } from './shape.ts';
import { SCOPE_PHRASES } from './target.ts';

const nameNode = ({ declaration }: Resource): JsonNode => declaration.fields.name ?? declaration.node;

const isDeployed = (resource: Resource): boolean =>
  resource.isActive && !resource.declaration.isExisting && !resource.declaration.isExtension;

export function checkResourceCount({ frame }: Deployment, groups: readonly Group[]): void {
  let total = 0;
  for (const { declaration, resources } of groups) if (!declaration.isExisting) total += resources.length;
  if (total <= AZURE_LIMITS.resources) return;
  const counted = groups.filter(({ declaration }) => !declaration.isExisting);
  const skipped = counted.flatMap(({ resources }) => resources).filter((resource) => resource.isSkipped).length;
  const largest = counted.toSorted((a, b) => b.resources.length - a.resources.length).slice(0, 5);
  const placeOf = ({ declaration }: Group) => headOf(declaration.loop?.count ?? declaration.node);
  const message =
    `This template expands to ${total} resources, and Azure allows ${AZURE_LIMITS.resources}.` +
    (skipped ? ` The ${skipped} whose condition is false count too.` : '');
  const related = largest.map((group) => ({
    ...placeOf(group),
    message: `${group.resources.length} of them come from here.`,
  }));
  frame.fail({ code: 'too-many-resources', message, related }, placeOf(largest[0] as Group));
}

export function checkDuplicates(resources: readonly Resource[]): void {
  const seen = new Map<string, Resource>();
  const describe = ({ frame: { loops } }: Resource) =>
    loops ? `iteration ${Number(loops.index)} of '${loops.name}'` : 'the resource';
  for (const resource of resources) {
    if (!isDeployed(resource) || resource.condition.verdict !== true || resource.frame.undecided) continue;
    const { id, marks, failure } = resource.identity;
    const key = id.toLowerCase();
    const first = seen.get(key);
    if (failure) continue;
    if (!first) {
      seen.set(key, resource);
      continue;
    }
    const { run } = resource.deployment;
    const { line } = run.diagnostics.position(nameNode(first).span);
    const message = `Both ${describe(first)} on line ${line} and ${describe(resource)} here have the id ${run.showText(id, marks)}.`;
    const related = [{ ...nameNode(first).span, message: 'The first with this id.' }];
    resource.frame.fail(
      { code: 'duplicate-resource', message, related, values: [{ label: 'id', value: resource.id }] },
      nameNode(resource).span,
    );
  }
}

function checkDeploymentName(module: Resource): void {
  const { name, scopeId, marks, nameValue } = module.identity;
  const frame = module.conditionalFrame;
  const fail = (message: string, more = {}) =>
    frame.fail(
      { code: 'deployment-name', message, values: [{ label: 'name', value: nameValue }], ...more },
      nameNode(module).span,
      marks,
    );
  const refused =
    hasToken(name) || /^[\w.()-]*$/.test(name) ? undefined : name.match(/[^\p{L}\p{N}\p{Mn}\p{Pc}.()-]/gu);
  if (name.length > AZURE_LIMITS.deploymentName && !hasToken(name)) {
    fail(
      `The deployment name '${name}' has ${name.length} characters, and Azure allows ${AZURE_LIMITS.deploymentName}.`,
    );
  } else if (refused) {
    fail(
      `The deployment name '${name}' has ${listWords([...new Set(refused)].map((one) => `'${one}'`))}, which Azure refuses.`,
    );
  }
  for (let around: Deployment | undefined = module.deployment; around; around = around.module?.deployment) {
    if (!sameIgnoringCase(around.name, name) || !sameIgnoringCase(around.target.id, scopeId)) continue;
    const which = around.module ? 'a module around it' : 'the deployment itself';
    fail(
      `The module '${module.label}' has the same name and scope as ${which}, which is still running when it starts.`,
      {
        stage: 'deployment',
        azureCode: 'DeploymentActive',
        advice: 'Give it a name of its own.',
        related: around.module && [{ ...nameNode(around.module).span, message: 'The module around it.' }],
      },
    );
  }
}

function checkLocation(module: Resource): void {
  const { target, scopeId } = module.identity;
  const location = module.field('location');
  const isGiven = location !== undefined && unmarked(location.value) !== null && unmarked(location.value) !== '';
  if (
    hasToken(scopeId.charAt(0)) ||
    location?.value instanceof Failure ||
    isGiven !== (target.scope === 'resourceGroup')
  )
    return;
  const frame = module.propertiesFrame;
  if (location && isGiven) {
    const message = 'A module that goes to a resource group has no `location` of its own.';
    const isAtRoot = !module.deployment.module && module.deployment.target === target;
    frame.fail(
      {
        code: 'module-definition',
        message,
        stage: 'validation',
        suggestedScope: isAtRoot ? 'subscription' : undefined,
      },
      location.node.span,
    );
  } else {
    const message = `A module that goes to a ${SCOPE_PHRASES[target.scope]} needs a \`location\`, where Azure keeps its record.`;
    frame.fail({ code: 'module-definition', message, stage: 'validation' }, nameNode(module).span);
  }
}

export function checkModule(module: Resource): void {
  if (module.identity.failure) return;
  checkDeploymentName(module);
  checkLocation(module);
  const mode = module.expansion.sites.mode;
  const text = unmarked(mode?.value ?? null);
  if (mode && typeof text === 'string' && text.toLowerCase() === 'complete') {
    const message = 'Azure documents only the Incremental mode for a nested deployment.';
    mode.frame.fail({ code: 'module-definition', severity: 'warning', message }, mode.node.span);
  }
}

const VAULT_TYPE = 'microsoft.keyvault/vaults';

const hasType = ({ declaration }: Resource, type: string): boolean => sameIgnoringCase(declaration.type, type);

/** A failed request is held against every resource, since any of them may create what was not found. */
export const isCheckedAcrossModules = (resource: Resource): boolean =>
  resource.declaration.isModule ||
  hasType(resource, GROUP_TYPE) ||
  hasType(resource, VAULT_TYPE) ||
  resource.deployment.run.needs.hasFacts;

/** Mistakes that show only when the modules are seen together. */
export function checkAcrossModules(run: Run, resources: readonly Resource[]): void {
  const modules = resources.filter(({ declaration }) => declaration.isModule);
  const created = (type: string) => resources.filter((one) => hasType(one, type) && isDeployed(one));
  const idsOf = (some: Resource[]) => new Set(some.map(({ identity }) => identity.id.toLowerCase()));
  const groups = created(GROUP_TYPE);
  const groupIds = idsOf(groups);
  const moduleNames = new Set(groups.length ? modules.map(({ identity }) => identity.name.toLowerCase()) : []);
  const vaults = idsOf(created(VAULT_TYPE));
  for (const module of modules) {
    const { target, sites, marks } = module.identity;
    if (
      sites.resourceGroup &&
      !groupIds.has(target.id.toLowerCase()) &&
      moduleNames.has(target.resourceGroup?.toLowerCase() ?? '')
    ) {
      const message =
        `'${run.showText(target.resourceGroup ?? '')}' is the name of a module, and no resource group of that name is created. ` +
        `The template creates ${listWords(groups.map(({ label }) => `'${label}'`))}.`;
      module.frame.fail({ code: 'group-not-created', message }, sites.resourceGroup.node.span, marks);
    }
    for (const { keyVault, site, name } of (vaults.size && module.expansion.child?.arguments.given.all) || []) {
      const reference = unmarked(keyVault ?? null);
      const vault = unmarked((isObject(reference) && reference.get('keyVault')) || null);
      const id = (isObject(vault) && vault.get('id')) || null;
      if (!vaults.has(run.symbols.encode(id)?.toLowerCase() ?? '')) continue;
      const message = `The parameter '${name}' is read from a vault that this deployment creates. Validation looks for the vault first, and fails unless it exists already.`;
      site.frame.fail({ code: 'key-vault-not-ready', message }, headOf(site.node), marksOf(id));
    }
  }
}
