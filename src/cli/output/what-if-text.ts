import { CHANGE_TYPES, type PropertyChange, type ResourceChange, type WhatIfResult } from '../../azure/index.ts';
import type { ResolvedTemplate } from '../../engine/index.ts';
import { brief, printable, section, styled } from './terminal.ts';

const KINDS = {
  Delete: { sign: '-', colour: 'red', phrase: 'to delete' },
  Create: { sign: '+', colour: 'green', phrase: 'to create' },
  Modify: { sign: '~', colour: 'magenta', phrase: 'to modify' },
  Deploy: { sign: '!', colour: 'blue', phrase: 'to deploy, with unknown effect' },
  Unsupported: { sign: '?', colour: 'yellow', phrase: 'not supported' },
  NoChange: { sign: '=', colour: 'dim', phrase: 'unchanged' },
  Ignore: { sign: '*', colour: 'dim', phrase: 'ignored' },
  NoEffect: { sign: 'x', colour: 'dim', phrase: 'no effect' },
} as const;

const SOURCES = { live: 'read from Azure', mock: 'mocked', module: "a module's output", predicted: 'predicted' };

export const resolutionText = ({ resolved, left }: ResolvedTemplate): string[] => [
  ...section('Resolved', resolved, ({ expression, source }) => `${brief(expression, 200)} — ${SOURCES[source]}`),
  ...section('Left for Azure', left, ({ expression, reason }) => `${brief(expression, 200)} — ${brief(reason)}`),
];

function propertyLine({ path, type, before, after }: PropertyChange): string {
  const values = [before, after].flatMap((value) => value ?? []).join(' => ');
  const note = type === 'NoEffect' ? ` (${KINDS[type].phrase})` : '';
  return `    ${styled(KINDS[type].colour, KINDS[type].sign)} ${printable(`${path}: ${values}`)}${note}`;
}

function changeLines({ resourceId, type, potential, unsupportedReason, properties }: ResourceChange) {
  const { sign, colour } = KINDS[type];
  return [
    styled(colour, `${sign} ${type}${potential ? ' (possibly)' : ''} ${printable(resourceId)}`),
    ...(unsupportedReason ? [`    ${printable(unsupportedReason)}`] : []),
    ...properties.map(propertyLine),
  ];
}

export function whatIfText({ changes, diagnostics }: WhatIfResult): string[] {
  const counts = CHANGE_TYPES.flatMap((type) => {
    const { length } = changes.filter((change) => change.type === type);
    return length > 0 ? `${length} ${KINDS[type].phrase}` : [];
  });
  return [
    ...changes.flatMap(changeLines),
    ...(changes.length > 0 ? [''] : []),
    ...section('Azure notes', diagnostics, ({ level, code, message }) => printable(`${level} ${code}: ${message}`)),
    `What-if: ${counts.join(', ') || 'no changes'}. Nothing was deployed.`,
  ];
}
