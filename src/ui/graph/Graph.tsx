import { ReactFlowProvider } from '@xyflow/react';
import '@xyflow/react/dist/base.css';
import { Maximize2, Minimize2 } from 'lucide-react';
import { useState } from 'react';
import type { DeploymentItem } from '../../engine/index.ts';
import { counted } from '../../workspace/texts.ts';
import { EmptyState, IconButton, Notice, Switch } from '../components/index.ts';
import { NoItems, StaleNotice } from '../items/parts.tsx';
import { preference, useEvaluationQuery, useWorkspace } from '../state/index.ts';
import { Canvas } from './Canvas.tsx';
import './graph.css';
import { useDrawing } from './useDrawing.ts';

const drawSkipped = preference('graphDrawsSkipped', false);

const LEGEND = [
  { label: 'explicit', title: 'Named in dependsOn' },
  { label: 'implicit', title: 'Added by Azure, such as for a reference() call' },
  { label: 'cycle', title: 'Part of a circle of dependencies' },
];

function Legend() {
  return (
    <ul className="graph-legend" aria-label="Legend">
      {LEGEND.map(({ label, title }) => (
        <li key={label} title={title}>
          <svg aria-hidden width="16" height="8" className="arrow" data-kind={label} data-cycle={label === 'cycle'}>
            <path d="M0,4H16" />
          </svg>
          {label}
        </li>
      ))}
      <li title="The round in which it is deployed, within its module">
        <span className="badge">1</span>step
      </li>
    </ul>
  );
}

function Deployment({ items }: { items: DeploymentItem[] }) {
  const [choices, setChoices] = useState<ReadonlyMap<string, boolean>>(new Map());
  const withSkipped = drawSkipped.useValue();
  const { drawing, busy } = useDrawing(items, choices, withSkipped);
  const [large, setLarge] = useState(false);
  return (
    <div
      className="graph-view"
      data-large={large}
      onKeyDown={({ key }) => key === 'Escape' && setLarge(false)}
      // It covers the other panes, so it gives way when the keyboard goes to one.
      onBlur={({ currentTarget, relatedTarget }) =>
        relatedTarget && !currentTarget.contains(relatedTarget) && setLarge(false)
      }
    >
      <StaleNotice />
      <div className="view-bar">
        <Legend />
        <Switch isSelected={withSkipped} onChange={drawSkipped.set}>
          Skipped
        </Switch>
        <IconButton
          small
          icon={large ? Minimize2 : Maximize2}
          label={large ? 'Back to the pane' : 'Fill the window'}
          onPress={() => setLarge(!large)}
        />
      </div>
      {drawing && drawing.drawn.length < drawing.arrows.length && (
        <Notice>
          {counted(drawing.arrows.length - drawing.drawn.length, 'arrow')} left out. Select a box to see what it waits
          for.
        </Notice>
      )}
      {drawing?.boxes.length === 0 && <EmptyState title="Every resource is skipped" />}
      {drawing && drawing.boxes.length > 0 && (
        <ReactFlowProvider>
          <Canvas
            drawing={drawing}
            busy={busy}
            large={large}
            onFold={(fold, open) => setChoices(new Map(choices).set(fold, open))}
          />
        </ReactFlowProvider>
      )}
    </div>
  );
}

function Contents() {
  const items = useEvaluationQuery('items');
  if (!items) return null;
  if (items.length > 0) return <Deployment items={items} />;
  return <NoItems title="The dependency graph appears here">The graph shows what waits for what, and why.</NoItems>;
}

export default function Graph() {
  return <Contents key={useWorkspace((state) => state.generation)} />;
}
