import * as v from 'valibot';
import { DEFAULT_TEMPLATE_PATH } from '../../engine/index.ts';
import { newerVersion, WorkspaceError } from '../error.ts';
import { checkWorkspace } from '../schema.ts';
import { textsOf } from '../texts.ts';
import type { Workspace } from '../workspace.ts';

export const DRAFT_VERSION = 1;

/** What the recent list shows. It is stored apart from the draft, so that listing reads no templates. */
export const summarySchema = v.object({
  id: v.string(),
  title: v.string(),
  /** Milliseconds since 1970. */
  savedAt: v.number(),
  characters: v.number(),
  /** False for an example, link or file that was only looked at. */
  edited: v.boolean(),
  fromLink: v.boolean(),
});

export type DraftSummary = v.InferOutput<typeof summarySchema>;

export interface Draft<Content extends Workspace = Workspace> {
  version: number;
  /** It began as a link or a workspace file, so a stranger may have written it. */
  fromLink: boolean;
  /** The parameters last known not to be secure. */
  plainNames: string[];
  workspace: Content;
}

const versioned = v.object({ version: v.number() });
const envelope = v.object({ fromLink: v.boolean(), plainNames: v.array(v.string()), workspace: v.unknown() });

/** Throws nothing but a `WorkspaceError`. */
export function readDraft(stored: unknown): Draft {
  if (v.is(versioned, stored) && stored.version > DRAFT_VERSION) throw newerVersion('draft', stored.version);
  if (!v.is(envelope, stored)) throw new WorkspaceError('damaged', 'This draft is damaged.');
  const { fromLink, plainNames, workspace } = stored;
  return { version: DRAFT_VERSION, fromLink, plainNames, workspace: checkWorkspace(workspace, 'draft') };
}

/** The file's name or, since a pasted template has none, what it deploys. */
export function titleOf({ template, bicep }: Workspace): string {
  const path = bicep?.entry ?? template.path;
  if (path !== DEFAULT_TEMPLATE_PATH) return path;
  const start = template.text.slice(0, 100_000);
  const types = Array.from(start.matchAll(/"type"\s*:\s*"\w+\.[\w.]+\/([\w/]+)/gi), ([, type]) => type);
  const names = [...new Set(types)].filter((type) => type !== 'deployments');
  const comment = /^[\s{]*\/\/(.*)/.exec(start)?.[1]?.trim();
  return (comment || names.slice(0, 3).join(', ') || path).slice(0, 80);
}

export const charactersIn = (workspace: Workspace): number =>
  textsOf(workspace).reduce((sum, { text }) => sum + text.length, 0);
