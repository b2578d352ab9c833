import { Graph, layout as dagreLayout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import { BOX, type Layout, type Plan, type Point, type Rectangle } from './geometry.ts';

const GAP = { x: 40, y: 12 };
const PADDING = 12;
/** Dagre's time grows steeply with its boxes and the columns that arrows cross. Past this, plain columns are used. */
const MOST_DAGRE_WORK = 600;

interface Cell extends Rectangle {
  column: number;
}

interface Link {
  from: Cell;
  to: Cell;
  /** Where it passes between the boxes of other columns. */
  via: Point[];
}

const spanOf = ({ from, to }: Link) => Math.max(Math.abs(to.column - from.column), 1);

function placeByDagre(cells: Cell[], links: Link[]): void {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ rankdir: 'LR', ranksep: GAP.x, nodesep: GAP.y, edgesep: 8 });
  const names = new Map(cells.map((cell, at) => [cell, String(at)]));
  for (const [{ width, height }, name] of names) graph.setNode(name, { width, height });
  // Dagre sees every arrow pointing right, and as long as the rounds between its ends, so that columns are rounds.
  const routes = links.map((link, at) => {
    const isBack = link.from.column > link.to.column;
    const [left, right] = isBack ? [link.to, link.from] : [link.from, link.to];
    const label: EdgeLabel = { minlen: spanOf(link) };
    if (left !== right) graph.setEdge(names.get(left)!, names.get(right)!, label, String(at));
    return { link, label, isBack };
  });
  dagreLayout(graph);

  const columnWidths = new Map<number, number>();
  for (const [cell, name] of names) {
    const { x = 0, y = 0 } = graph.node(name);
    Object.assign(cell, { x: x - cell.width / 2, y: y - cell.height / 2 });
    columnWidths.set(x, Math.max(columnWidths.get(x) ?? 0, cell.width));
  }
  for (const { link, label, isBack } of routes) {
    const via = (label.points ?? []).slice(1, -1).flatMap(({ x, y }) => {
      const half = (columnWidths.get(x) ?? 0) / 2;
      return half
        ? [
            { x: x - half, y },
            { x: x + half, y },
          ]
        : [];
    });
    link.via = isBack ? via.reverse() : via;
  }
}

function placeInColumns(cells: Cell[]): void {
  const columns: Cell[][] = [];
  for (const cell of cells) (columns[cell.column] ??= []).push(cell);
  let x = 0;
  for (const column of columns) {
    let y = 0;
    for (const cell of column) {
      Object.assign(cell, { x, y });
      y += cell.height + GAP.y;
    }
    x += Math.max(...column.map(({ width }) => width)) + GAP.x;
  }
}

function routeOf({ from, to, via }: Link): Point[] {
  const side = (cell: Cell, right: boolean, drop = 0) => ({
    x: cell.x + (right ? cell.width : 0),
    y: cell.y + BOX.height / 2 + drop,
  });
  if (from.x === to.x) return [side(from, true, -10), side(to, true, 10)];
  // An arrow that points back runs lower, clear of the one that it answers.
  return from.x < to.x
    ? [side(from, true), ...via, side(to, false)]
    : [side(from, false, 12), ...via, side(to, true, 12)];
}

/** Places the boxes of one module from its top left corner, and gives the room that they take. */
function place(cells: Cell[], links: Link[]): { width: number; height: number } {
  const columns = new Map(
    [...new Set(cells.map(({ column }) => column))].sort((a, b) => a - b).map((order, at) => [order, at]),
  );
  for (const cell of cells) cell.column = columns.get(cell.column)!;
  const work = links.reduce((sum, link) => sum + spanOf(link), cells.length);
  if (links.length > 0 && work <= MOST_DAGRE_WORK) placeByDagre(cells, links);
  else placeInColumns(cells);
  const corners = [
    ...cells.map(({ x, y, width, height }) => ({ x: x + width, y: y + height })),
    ...links.flatMap(({ via }) => via),
  ];
  return {
    width: corners.reduce((most, { x }) => Math.max(most, x), 0),
    height: corners.reduce((most, { y }) => Math.max(most, y), 0),
  };
}

/** Lays out each open module by itself, innermost first: no arrow crosses a module's border. */
export function layOut(plan: Plan): Layout {
  const cells = plan.boxes.map(({ order }): Cell => ({ ...BOX, x: 0, y: 0, column: order }));
  const links = plan.arrows.map(({ from, to }): Link => ({ from: cells[from]!, to: cells[to]!, via: [] }));
  const modules = new Map<number | undefined, { cells: Cell[]; links: Link[] }>();
  plan.boxes.forEach(({ parent }, at) => {
    if (!modules.has(parent)) modules.set(parent, { cells: [], links: [] });
    modules.get(parent)!.cells.push(cells[at]!);
  });
  plan.arrows.forEach(({ to }, at) => modules.get(plan.boxes[to]!.parent)!.links.push(links[at]!));

  let whole = { width: 0, height: 0 };
  for (const [parent, inner] of [...modules].reverse()) {
    whole = place(inner.cells, inner.links);
    if (parent !== undefined)
      Object.assign(cells[parent]!, { width: whole.width + 2 * PADDING, height: whole.height + BOX.height + PADDING });
  }
  for (const [parent, inner] of modules) {
    if (parent === undefined) continue;
    for (const point of [...inner.cells, ...inner.links.flatMap(({ via }) => via)]) {
      point.x += cells[parent]!.x + PADDING;
      point.y += cells[parent]!.y + BOX.height;
    }
  }
  return { ...whole, boxes: cells, arrows: links.map(routeOf) };
}
