import type { Span } from '../api/location.ts';
import { unknownCall, unknownMember } from '../expression/residual.ts';
import { shorten } from '../values/show.ts';
import { Failure, Unknown } from '../values/special.ts';
import type { Value } from '../values/value.ts';
import type { Deployment } from './deployment.ts';
import { Frame } from './frame.ts';
import { readIdentity, type Identity } from './identity.ts';
import { evaluateJson } from './json-values.ts';
import { expandModule, type Expansion } from './module.ts';
import { ALWAYS, evaluateCondition, type Condition } from './outputs.ts';
import type { PayloadField, ResourceDeclaration } from './resource-model.ts';
import type { Site } from './site.ts';
import { Slot } from './slots.ts';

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

export const inCycle = (name: string): Unknown =>
  unknownCall('reference', [name], [{ reason: 'It is part of a dependency cycle.' }]);

export type Fields = readonly (readonly [name: PayloadField, site: Site])[];

/** One resource or module, in one iteration of its loop. */
export class Resource {
  readonly declaration: ResourceDeclaration;
  readonly deployment: Deployment;
  readonly parent: Resource | undefined;
  /** For everything that Azure works out before it deploys. */
  readonly frame: Frame;
  readonly edges: Edge[] = [];
  /** The evaluated entries of `dependsOn`, once they have been resolved. */
  dependsOn: readonly Site[] = [];
  /** Its properties wait on something that is deployed or read from Azure. */
  readsRuntime = false;

  private conditionSlot: Slot<Condition> | undefined = undefined;
  private identitySlot: Slot<Identity | undefined> | undefined = undefined;
  private fieldsSlot: Slot<Fields> | undefined = undefined;
  private propertiesSlot: Slot<Site | undefined> | undefined = undefined;
  private expansionSlot: Slot<Expansion> | undefined = undefined;

  constructor(declaration: ResourceDeclaration, frame: Frame, parent: Resource | undefined) {
    this.declaration = declaration;
    this.deployment = frame.deployment;
    this.parent = parent;
    this.frame = new Frame(frame.deployment, { place: 'resource', resource: this }, frame);
  }

  get condition(): Condition {
    const node = this.declaration.fields.condition;
    if (!node) return ALWAYS;
    return (this.conditionSlot ??= this.slot<Condition>(
      () => evaluateCondition(node, this.frame),
      () => ({ verdict: inCycle(this.declaration.type) }),
    )).get();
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
    return (this.identitySlot ??= this.slot<Identity | undefined>(
      () => readIdentity(this),
      () => undefined,
    )).get();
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

  /** The fields that are sent as they are, but for `properties`. */
  get fields(): Fields {
    const evaluate = () => {
      const frame = this.conditionalFrame;
      const fields: Fields[number][] = [];
      for (const [name, node] of this.declaration.payload) fields.push([name, evaluateJson(node, frame)]);
      return fields;
    };
    return (this.fieldsSlot ??= this.slot<Fields>(evaluate, () => [])).get();
  }

  field(name: Fields[number][0]): Site | undefined {
    return this.fields.find(([own]) => own === name)?.[1];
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
    return this.conditionalFrame.with({ place: 'properties' });
  }

  /** Not for a module, whose properties are read part by part. */
  get properties(): Site | undefined {
    const node = this.declaration.fields.properties;
    if (!node) return undefined;
    return (this.propertiesSlot ??= this.slot<Site | undefined>(
      () => evaluateJson(node, this.propertiesFrame, 'anywhere'),
      () => ({ node, frame: this.frame, value: inCycle(this.declaration.type) }),
    )).get();
  }

  /** For a module that is not skipped. */
  get expansion(): Expansion {
    return (this.expansionSlot ??= this.slot<Expansion>(
      () => expandModule(this),
      () => ({ sites: {}, obstacle: inCycle(this.declaration.type) }),
    )).get();
  }

  /** Whether it is, or may be, sent to Azure. */
  get isActive(): boolean {
    const { verdict } = this.condition;
    return verdict !== false && !(verdict instanceof Failure);
  }

  waitFor(edge: Edge): void {
    if (this.deployment.run.finished) return;
    const isKnown = ({ span, targets }: Edge) => span.start === edge.span.start && targets[0] === edge.targets[0];
    if (this.edges.length > 64 || !this.edges.some(isKnown)) this.edges.push(edge);
  }

  private slot<Content>(compute: () => Content, onCycle: () => Content): Slot<Content> {
    return new Slot(this.deployment.run.slots, compute, onCycle);
  }
}
