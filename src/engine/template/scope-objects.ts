import type { NeedRequest } from '../api/need.ts';
import { memberOf } from '../expression/access.ts';
import { unknownCall, unknownMember, unknownOf } from '../expression/residual.ts';
import { hasToken } from '../expression/symbols.ts';
import { firstSpecial } from '../values/measure.ts';
import { ArmObject } from '../values/object.ts';
import {
  Failure,
  PREDICTED,
  SuppliedObject,
  Unknown,
  marksOf,
  unmarked,
  withMarks,
  type Cause,
} from '../values/special.ts';
import type { Value } from '../values/value.ts';
import { createdGroup } from './created-groups.ts';
import type { Deployment } from './deployment.ts';
import type { NeedRecord } from './needs.ts';
import { contextCause, contextText } from './target.ts';

/** Builds what one of `resourceGroup()` and its like returns in one deployment. */
class Builder {
  readonly call: Unknown;
  private readonly deployment: Deployment;
  private need: NeedRecord | undefined;
  private causes: readonly Cause[] = [];
  private identity = '';

  constructor(deployment: Deployment, name: string) {
    this.deployment = deployment;
    this.call = unknownCall(name, []);
  }

  /** Says what Azure would have to be asked for the members that are not known. */
  about(id: string, request: NeedRequest, noun: string): this {
    const { run, target } = this.deployment;
    this.identity = id.toLowerCase();
    if (hasToken(id)) {
      this.causes = [
        { reason: `Only Azure knows this of the ${noun}.` },
        ...(run.symbols.decode(id) as Unknown).causes,
      ];
    } else {
      const label = request.kind === 'deployer' ? 'deployer()' : run.showText(id, target.marks);
      const reason = `Only Azure knows this of the ${noun}${request.kind === 'deployer' ? '' : ` ${label}`}.`;
      this.need = run.needs.ask({ key: id, request, label, reason, marks: target.marks });
      this.causes = this.need.causes;
    }
    return this;
  }

  /** Known text, or a member of this very call that equals the symbolic text. */
  text(key: string, symbolic: string, marks = this.deployment.target.marks): Value {
    const value = this.deployment.run.symbols.decode(symbolic, marks);
    if (!(value instanceof Unknown)) return value;
    const member = unknownMember(this.call, key, value.causes);
    member.symbolic = symbolic;
    return member;
  }

  /** A member that Azure has. An optional one is left out when Azure's answer lacks it. */
  fromAzure(key: string, optional = false, causes = this.causes): Value | undefined {
    const answer = this.need?.answer;
    const answered = answer && memberOf(answer, key);
    if (answer && (answered !== undefined || optional)) {
      if (answered === undefined) return undefined;
      return answered;
    }
    const member = unknownMember(this.call, key, causes);
    member.optional = optional;
    member.trail = this.need?.trail.child(key);
    member.identity = `${this.identity} ${key}`;
    return member;
  }

  get isAnswered(): boolean {
    return this.need?.answer !== undefined;
  }

  finish(members: Record<string, Value | undefined>): SuppliedObject {
    const object = new SuppliedObject(ArmObject.of(members));
    object.expression = unknownOf(this.call.residual, [], firstSpecial(object, Unknown)?.causes);
    object.explainAbsence = (key) =>
      this.isAnswered && Object.keys(members).some((known) => known.toLowerCase() === key.toLowerCase())
        ? {
            code: 'property-missing',
            message: `Azure leaves '${key}' out when there is nothing in it, as it does here.`,
          }
        : undefined;
    return object;
  }
}

export function subscriptionObject(deployment: Deployment, subscriptionId: string): Value {
  const id = `/subscriptions/${subscriptionId}`;
  const builder = new Builder(deployment, 'subscription').about(id, { kind: 'subscription', id }, 'subscription');
  const isLive = builder.isAnswered && deployment.run.context.tenantId === undefined;
  return builder.finish({
    id: builder.text('id', id),
    subscriptionId: builder.text('subscriptionId', subscriptionId),
    tenantId: isLive
      ? builder.fromAzure('tenantId')
      : builder.text('tenantId', contextText(deployment.run, 'tenantId'), 0),
    displayName: builder.fromAzure('displayName'),
    managedByTenants: builder.fromAzure('managedByTenants'),
  });
}

export function groupObject(deployment: Deployment, name: string): Value {
  const { run, target } = deployment;
  const { id } = target;
  const builder = new Builder(deployment, 'resourceGroup').about(id, { kind: 'resourceGroup', id }, 'resource group');
  const isOutermost = id.toLowerCase() === run.deployments[0]?.target.id.toLowerCase();
  const created = isOutermost ? undefined : createdGroup(deployment);
  const declared = (key: 'location' | 'tags') => {
    const value = created?.field(key)?.value ?? null;
    return value instanceof Unknown || value instanceof Failure || unmarked(value) === null ? undefined : value;
  };
  const tags = run.exporting && !run.exporting.inlinePredicted ? undefined : declared('tags');
  const contextLocation = () =>
    run.context.location ?? builder.fromAzure('location', false, contextCause(run, 'location', 'location'));
  return builder.finish({
    id: builder.text('id', id),
    name: builder.text('name', name),
    type: 'Microsoft.Resources/resourceGroups',
    location: isOutermost ? contextLocation() : (declared('location') ?? builder.fromAzure('location')),
    managedBy: builder.fromAzure('managedBy', true),
    // Policy may add tags to those that the template gives.
    tags: tags === undefined ? builder.fromAzure('tags', true) : withMarks(tags, PREDICTED),
    properties: builder.fromAzure('properties'),
  });
}

export function managementGroupObject(deployment: Deployment, name: string): Value {
  const { id } = deployment.target;
  const builder = new Builder(deployment, 'managementGroup').about(
    id,
    { kind: 'managementGroup', id },
    'management group',
  );
  return builder.finish({
    id: builder.text('id', id),
    name: builder.text('name', name),
    type: '/providers/Microsoft.Management/managementGroups',
    properties: builder.fromAzure('properties'),
  });
}

export function tenantObject(deployment: Deployment): Value {
  const tenantId = contextText(deployment.run, 'tenantId');
  const id = `/tenants/${tenantId}`;
  const builder = new Builder(deployment, 'tenant').about(id, { kind: 'tenant', id }, 'tenant');
  return builder.finish({
    countryCode: builder.fromAzure('countryCode'),
    displayName: builder.fromAzure('displayName'),
    id: builder.text('id', id, 0),
    tenantId: builder.text('tenantId', tenantId, 0),
  });
}

export function deployerObject(deployment: Deployment): Value {
  const builder = new Builder(deployment, 'deployer').about('deployer', { kind: 'deployer' }, 'principal who deploys');
  return builder.finish({
    objectId: builder.fromAzure('objectId'),
    tenantId: deployment.run.context.tenantId ?? builder.fromAzure('tenantId'),
    userPrincipalName: builder.fromAzure('userPrincipalName'),
  });
}

function templateLinkOf({ run, link, module }: Deployment, properties: Unknown): Value | undefined {
  if (link?.spec) return ArmObject.of({ id: link.spec.id });
  if (module && !link) return undefined;
  const uri = link ? link.uri : run.context.templateUri;
  if (uri !== undefined && !(uri instanceof Unknown)) return ArmObject.of({ uri });
  const unknown = unknownMember(
    properties,
    'templateLink',
    uri?.causes ?? contextCause(run, 'templateUri', 'address for the template'),
  );
  unknown.optional = !link;
  return run.symbols.identify(unknown);
}

const DEPLOYMENT_PROPERTIES = /^(templateHash|parameters|mode|provisioningState)$/i;

export function deploymentObject(deployment: Deployment): Value {
  const { run, module, template, target } = deployment;
  const builder = new Builder(deployment, 'deployment');
  const causes = [{ reason: 'Azure fills this in when the deployment starts.' }];
  const propertiesCall = unknownMember(builder.call, 'properties', causes);
  const ownTemplate = new SuppliedObject(
    ArmObject.of({
      contentVersion: template.node.get('contentVersion')?.toValue(),
      metadata: template.node.get('metadata')?.toValue(),
    }),
  );
  ownTemplate.expression = unknownMember(propertiesCall, 'template');
  ownTemplate.unlisted = (key) => template.node.get(key)?.toValue();
  const properties = new SuppliedObject(
    ArmObject.of({ template: ownTemplate, templateLink: templateLinkOf(deployment, propertiesCall) }),
  );
  properties.expression = propertiesCall;
  properties.unlisted = (key) => (DEPLOYMENT_PROPERTIES.test(key) ? unknownMember(propertiesCall, key) : undefined);
  properties.explainAbsence = (key) =>
    /^templateLink$/i.test(key)
      ? {
          code: 'property-missing',
          message: 'A template that is nested in its parent has no `templateLink`.',
          advice: 'Pass the address in as a parameter.',
        }
      : undefined;
  const location = () => {
    const given = module ? (module.field('location')?.value ?? null) : null;
    if (given instanceof Failure) return given;
    return builder.text(
      'location',
      module ? (run.symbols.encode(given) ?? '') : contextText(run, 'location'),
      marksOf(given),
    );
  };
  const object = builder.finish({
    name: builder.text('name', deployment.name, deployment.nameMarks),
    properties,
    location: target.scope === 'resourceGroup' ? undefined : location(),
  });
  object.explainAbsence = (key) =>
    /^location$/i.test(key)
      ? {
          code: 'scope-mismatch',
          message:
            "Only a subscription, management group or tenant deployment has a location, and this is a resource group deployment. For the group's location, use resourceGroup().location.",
          suggestedScope: module ? undefined : 'subscription',
        }
      : undefined;
  return object;
}
