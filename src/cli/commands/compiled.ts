import { EXIT, Failure } from '../failure.ts';
import { compilerErrors, type Project } from '../input/project.ts';
import { findingsText } from '../output/findings-text.ts';
import { compilerFindings } from '../output/findings.ts';
import { print } from '../output/terminal.ts';

/** The project as it is, unless its Bicep has errors: those are printed, and the command ends. */
export function compiled(project: Project): Project {
  const errors = compilerErrors(project);
  if (errors.length === 0) return project;
  print(findingsText(compilerFindings(project, errors)), process.stderr);
  throw new Failure('The Bicep does not compile.', EXIT.errors);
}
