import { isAbsolute, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { name, version } from '../../../package.json';
import type { Finding } from './findings.ts';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;

function physicalLocation({ path, line, column, endLine, endColumn }: Finding['place']) {
  const uri = isAbsolute(path) ? pathToFileURL(path).href : path.split(sep).map(encodeURIComponent).join('/');
  return { artifactLocation: { uri }, region: { startLine: line, startColumn: column, endLine, endColumn } };
}

/** Viewers take `[text](target)` in a SARIF message for a link, and templates are full of brackets. */
const plain = (text: string) => ({ text: text.replace(/\[([^[\]]*)\](?=\()/g, '\\[$1\\]') });

/** A SARIF 2.1.0 log, the form that code scanning services read. */
export function sarif(findings: readonly Finding[]): string {
  const codes = [...new Set(findings.map(({ code }) => code))];
  const results = findings.map(({ severity, code, message, place, related, diagnostic }) => ({
    ruleId: code,
    ruleIndex: codes.indexOf(code),
    level: LEVELS[severity],
    message: plain([message, diagnostic?.advice].filter(Boolean).join(' ')),
    locations: [{ physicalLocation: physicalLocation(place) }],
    relatedLocations: related.map((to, id) => ({
      id,
      message: plain(to.message),
      physicalLocation: physicalLocation(to.place),
    })),
    properties: diagnostic && {
      modulePath: diagnostic.modulePath,
      iterations: diagnostic.iterations,
      stage: diagnostic.stage,
      azureCode: diagnostic.azureCode,
    },
  }));
  const driver = { name, version, rules: codes.map((id) => ({ id })) };
  const runs = [{ tool: { driver }, columnKind: 'utf16CodeUnits', results }];
  return JSON.stringify({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs }, null, 2);
}
