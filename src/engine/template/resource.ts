import type { Span } from '../api/location.ts';
import { unknownCall, unknownMember } from '../expression/residual.ts';
import type { JsonNode } from '../json/node.ts';
import { shorten } from '../values/show.ts';
import { Failure, Unknown } from '../values/special.ts';
import type { Value } from '../values/value.ts';
import type { Deployment } from './deployment.ts';
import type { Frame, Loop } from './frame.ts';
import { readIdentity, type Identity } from './identity.ts';
import { evaluateJson } from './json-values.ts';
import { expandModule, type Expansion } from './module.ts';
import { ALWAYS, evaluateCondition, type Condition } from './outputs.ts';
import type { PayloadField, ResourceDeclaration } from './resource-model.ts';
import type { Site } from './site.ts';
import { Slot, type Recipe } from './slots.ts';

/** One reason why a resource waits for others of its deployment. */
export interface Edge {
  readonly targets: readonly Resource[];
  readonly kind: 'explicit' | 'implicit';
  /** As it reads after "because of": `dependsOn`, `reference()`. */
  readonly reason: string;
  readonly span: Span;
  /** False where it is not sure that Azure draws this edge. */
  readonly isCertain: boolean;
}

const NONE: never[] = [];

export const inCycle = (name: string): Unknown =>
  unknownCall('reference', [name], [{ reason: 'It is part of a dependency cycle.' }]);

const CONDITION: Recipe<Condition, Resource> = {
  compute: ({ declaration, frame }) => evaluateCondition(declaration.fields.condition, frame),
  onCycle: ({ declaration }) => ({ verdict: inCycle(declaration.type) }),
};

const IDENTITY: Recipe<Identity | undefined, Resource> = {
  compute: (resource) => readIdentity(resource),
  onCycle: () => undefined,
};

const PAYLOAD: Recipe<readonly Site[], Resource> = {
  compute: ({ declaration, conditionalFrame }) =>
    declaration.payload.map((name) => evaluateJson(declaration.fields[name] as JsonNode, conditionalFrame)),
  onCycle: () => [],
};

const PROPERTIES: Recipe<Site, Resource> = {
  compute: ({ declaration, propertiesFrame }) =>
    evaluateJson(declaration.fields.properties as JsonNode, propertiesFrame, 'anywhere'),
  onCycle: ({ declaration, frame }) => ({ node: declaration.node, frame, value: inCycle(declaration.type) }),
};

const EXPANSION: Recipe<Expansion, Resource> = {
  compute: (module) => expandModule(module),
  onCycle: ({ declaration }) => ({ sites: {}, obstacle: inCycle(declaration.type) }),
};

/** One resource or module, in one iteration of its loop. */
export class Resource {
  readonly declaration: ResourceDeclaration;
  readonly deployment: Deployment;
  readonly parent: Resource | undefined;
  /** For everything that Azure works out before it deploys. */
  readonly frame: Frame;
  edges: Edge[] = NONE;
  /** The evaluated entries of `dependsOn`, once they have been resolved. */
  dependsOn: readonly Site[] = NONE;
  /** Its properties wait on something that is deployed or read from Azure. */
  readsRuntime = false;

  private conditionSlot: Slot<Condition, Resource> | undefined = undefined;
  private identitySlot: Slot<Identity | undefined, Resource> | undefined = undefined;
  private payloadSlot: Slot<readonly Site[], Resource> | undefined = undefined;
  private propertiesSlot: Slot<Site, Resource> | undefined = undefined;
  private expansionSlot: Slot<Expansion, Resource> | undefined = undefined;

  constructor(declaration: ResourceDeclaration, frame: Frame, loops?: Loop, parent?: Resource) {
    this.declaration = declaration;
    this.deployment = frame.deployment;
    this.parent = parent;
    this.frame = frame.of(this, loops);
  }

  get condition(): Condition {
    return this.declaration.fields.condition ? (this.conditionSlot ??= this.slot(CONDITION)).get() : ALWAYS;
  }

  get isSkipped(): boolean {
    return this.condition.verdict === false;
  }

  /** What it waits on to be deployed at all: its loop's count, its condition, and those of the modules around it. */
  get doubt(): Unknown | undefined {
    const count =
      this.frame.loops?.index instanceof Unknown ? this.deployment.group(this.declaration).count : undefined;
    const { verdict } = this.condition;
    const inherited = this.deployment.condition;
    if (!count && !inherited && typeof verdict === 'boolean') return undefined;
    const ofCount = count instanceof Unknown ? unknownCall('greater', [count, 0n]) : undefined;
    const doubts = [inherited, ofCount, verdict].filter((doubt) => doubt instanceof Unknown);
    return doubts.length > 1 ? unknownCall('and', doubts) : doubts[0];
  }

  /** Undefined only while it is itself being worked out, which takes a cycle. */
  get identityIfSettled(): Identity | undefined {
    return (this.identitySlot ??= this.slot(IDENTITY)).get();
  }

  get identity(): Identity {
    const settled = this.identityIfSettled;
    if (settled) return settled;
    const { target, run } = this.deployment;
    const nameValue = run.symbols.identify(inCycle(this.declaration.type));
    const name = nameValue.symbolic as string;
    return { name, nameValue, scopeId: target.id, target, id: name, marks: 0, failure: undefined, sites: {} };
  }

  get id(): Value {
    const { id, marks, failure } = this.identity;
    return failure ?? this.deployment.run.symbols.decode(id, marks);
  }

  /** Its name for a message. */
  get label(): string {
    const { declaration, deployment, frame } = this;
    const { name, marks, failure } = this.identity;
    const isNamed = !failure && name !== '' && !(this.identity.nameValue instanceof Unknown);
    if (isNamed) return shorten(deployment.run.showText(name, marks), 100);
    const index = frame.loops && `[${typeof frame.loops.index === 'bigint' ? frame.loops.index : '?'}]`;
    if (declaration.symbolicName) return declaration.symbolicName + (index ?? '');
    return shorten(
      failure ? (declaration.typeSegments.at(-1) ?? '') + (index ?? '') : deployment.run.show(this.identity.nameValue),
      100,
    );
  }

  /** The fields that are sent as they are, in the order of the declaration's `payload`. */
  get payload(): readonly Site[] {
    return (this.payloadSlot ??= this.slot(PAYLOAD)).get();
  }

  get fields(): [name: PayloadField, site: Site][] {
    return this.payload.map((site, at) => [this.declaration.payload[at] as PayloadField, site]);
  }

  field(name: PayloadField): Site | undefined {
    return this.declaration.fields[name] && this.payload[this.declaration.payload.indexOf(name)];
  }

  /** For a resource that leaves its API version to the template's `apiProfile`. */
  get profileApiVersion(): Unknown {
    const causes = [{ reason: "Azure takes the version from the template's API profile." }];
    const types = unknownCall(
      'providers',
      [this.declaration.typeSegments[0] ?? '', this.declaration.typeSegments.slice(1).join('/')],
      causes,
    );
    return unknownMember(unknownMember(types, 'apiVersions'), 0n);
  }

  /** For what Azure evaluates only if the condition holds. */
  get conditionalFrame(): Frame {
    return this.condition.verdict instanceof Unknown ? this.frame.with({ undecided: true }) : this.frame;
  }

  get propertiesFrame(): Frame {
    return this.conditionalFrame.at('properties');
  }

  /** Not for a module, whose properties are read part by part. */
  get properties(): Site | undefined {
    return this.declaration.fields.properties && (this.propertiesSlot ??= this.slot(PROPERTIES)).get();
  }

  /** For a module that is not skipped. */
  get expansion(): Expansion {
    return (this.expansionSlot ??= this.slot(EXPANSION)).get();
  }

  /** Whether it is, or may be, sent to Azure. */
  get isActive(): boolean {
    const { verdict } = this.condition;
    return verdict !== false && !(verdict instanceof Failure);
  }

  waitFor(edge: Edge): void {
    if (this.deployment.run.finished) return;
    const isKnown = ({ span, targets }: Edge) => span.start === edge.span.start && targets[0] === edge.targets[0];
    if (this.edges === NONE) this.edges = [edge];
    else if (this.edges.length > 64 || !this.edges.some(isKnown)) this.edges.push(edge);
  }

  private slot<Content>(recipe: Recipe<Content, Resource>): Slot<Content, Resource> {
    return new Slot(this.deployment.run.slots, recipe, this);
  }
}
