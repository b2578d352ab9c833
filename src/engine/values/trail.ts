import { ArmObject, foldCase } from './object.ts';
import { isArray, isObject, type Plain } from './value.ts';

/** The parts of a fact that a template reads, as a tree that grows while it is evaluated. */
export class Trail {
  private readonly parent: Trail | undefined;
  private readonly key: string | bigint;
  private children: Map<string | bigint, Trail> | undefined = undefined;
  /** The value here was used, and not just stepped through. */
  private whole = false;
  /** It or something below it was used. */
  used = false;

  constructor(parent?: Trail, key: string | bigint = '') {
    this.parent = parent;
    this.key = key;
  }

  child(key: string | bigint): Trail {
    const folded = typeof key === 'string' ? foldCase(key) : key;
    this.children ??= new Map();
    let child = this.children.get(folded);
    if (!child) this.children.set(folded, (child = new Trail(this, key)));
    return child;
  }

  use(): void {
    this.whole = true;
    this.markUsed();
  }

  /** The shape of what is read, with every value blank. */
  skeleton(): Plain {
    const children = this.usedChildren();
    if (children.length === 0) return this.parent && this.key !== 'properties' ? '' : new ArmObject<Plain>();
    const indexes = children.map(({ key }) => key).filter((key) => typeof key === 'bigint');
    if (indexes.length === 0) return ArmObject.from(children.map((child) => [String(child.key), child.skeleton()]));
    const length = Math.min(Math.max(...indexes.map(Number)) + 1, 100);
    return Array.from({ length }, (_, index) => this.children?.get(BigInt(index))?.skeleton() ?? null);
  }

  /** The value without what is not read. Unread items become null, so that the others keep their indexes. */
  prune(value: Plain): Plain {
    if (this.whole) return value;
    const part = (key: string | bigint, member: Plain) => {
      const child = this.children?.get(key);
      return child?.used ? child.prune(member) : undefined;
    };
    if (isArray(value)) return value.map((item, index) => part(BigInt(index), item) ?? null);
    if (!isObject(value)) return value;
    const kept = new ArmObject<Plain>();
    for (const [key, member] of value.entries()) {
      const pruned = part(foldCase(key), member);
      if (pruned !== undefined) kept.add(key, pruned);
    }
    return kept;
  }

  private markUsed(): void {
    if (this.used) return;
    this.used = true;
    this.parent?.markUsed();
  }

  private usedChildren(): Trail[] {
    return [...(this.children?.values() ?? [])].filter(({ used }) => used);
  }
}
