import { describe, expect, it } from 'vitest';
import { writeBugReport } from './bug-report.ts';

const error = { severity: 'error', code: 'no-such', file: 't.json', line: 3, column: 9, message: 'Gone.', values: [] };

describe('a bug report', () => {
  it('holds the link, the errors without the warnings, and the trace', () => {
    const diagnostics = [
      { ...error, severity: 'warning' },
      { ...error, values: [{ label: 'index', value: '2' }] },
    ];
    expect(writeBugReport({ link: 'https://a.test/#w=1', diagnostics, trace: 'a\n  b\n' })).toBe(
      '[Open this in ARM Playground](<https://a.test/#w=1>)\n\n### Errors\n\n' +
        '```text\nt.json:3:9 error no-such\n  Gone.\n  index: 2\n```\n\n### Trace\n\n```text\na\n  b\n```\n',
    );
  });

  it('has fences that no backticks in the text can close', () => {
    expect(writeBugReport({ diagnostics: [], trace: '```\n# a\n`````' })).toContain(
      '``````text\n```\n# a\n`````\n``````\n',
    );
  });

  it('asks for the file when there is no link, and counts the errors it leaves out', () => {
    expect(writeBugReport({ diagnostics: Array(13).fill(error) })).toMatch(/Attach its file[^]*And 3 others\./);
  });
});
