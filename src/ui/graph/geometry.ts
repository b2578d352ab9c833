export interface Point {
  x: number;
  y: number;
}

export interface Rectangle extends Point {
  width: number;
  height: number;
}

export const BOX = { width: 176, height: 44 };

/** What is laid out. Boxes are named by their indexes, and a module comes before what it holds. */
export interface Plan {
  boxes: { parent?: number; order: number }[];
  arrows: { from: number; to: number }[];
}

/** In the order of the plan, and in the coordinates of the whole drawing. */
export interface Layout {
  width: number;
  height: number;
  boxes: Rectangle[];
  arrows: Point[][];
}

/** An SVG path that passes through each point on the level. */
export function pathThrough(points: readonly Point[]): string {
  return points
    .map(({ x, y }, at) => {
      const last = points[at - 1];
      if (!last) return `M${x},${y}`;
      // Points in one column are joined by a bow to the right.
      const middle = x === last.x ? x + 30 : (x + last.x) / 2;
      return `C${middle},${last.y} ${middle},${y} ${x},${y}`;
    })
    .join('');
}
