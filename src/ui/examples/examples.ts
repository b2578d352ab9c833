import { workspaceOf, type Workspace } from '../../workspace/workspace.ts';
import welcome from './welcome.jsonc?raw';

export interface Example {
  title: string;
  description: string;
  open: () => Workspace;
}

export const WELCOME: Example = {
  title: 'Welcome',
  description: 'A loop, a hashed name and a value that only Azure knows',
  open: () => workspaceOf(welcome),
};

export const EXAMPLES: Example[][] = [[WELCOME]];
