import { readJson, type JsonNode, type Selection } from '../../engine/index.ts';

/** Where a property of the resource at `resource` is written or, failing that, the nearest value that holds it. */
export function sourceOfProperty(text: string, resource: Selection, path: string): Selection {
  let node: JsonNode | undefined;
  try {
    node = readJson(text)
      .root.pathTo(resource.offset)
      .findLast((around) => around.get('type'));
  } catch {
    // The file is in the middle of an edit.
    return resource;
  }
  let { offset } = resource;
  for (const step of path.match(/[^.[\]]+/g) ?? []) {
    node = node?.kind === 'array' ? node.items[Number(step)] : node?.get(step);
    if (node) offset = node.start;
  }
  return { ...resource, offset };
}
