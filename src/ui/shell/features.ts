import type { Feature } from '../feature.ts';

let sorted: Feature[] | undefined;

/** A function, so that a feature may import a slot that lists the features. */
export function features(): Feature[] {
  return (sorted ??= Object.values(
    import.meta.glob<Feature>('../*/feature.tsx', { eager: true, import: 'default' }),
  ).sort((a, b) => a.order - b.order));
}
