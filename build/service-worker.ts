import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformWithOxc, type Plugin, type ResolvedConfig } from 'vite';

const SOURCE = 'src/ui/offline/service-worker.ts';

/** Writes `service-worker.js` with the list of this build's files, so that its bytes change with every release. */
export function serviceWorker(): Plugin {
  let config: ResolvedConfig;
  return {
    name: 'service-worker',
    apply: 'build',
    configResolved: (resolved) => void (config = resolved),
    generateBundle: {
      order: 'post',
      async handler(_, bundle) {
        const page = bundle['index.html'];
        const html = page?.type === 'asset' ? String(page.source) : '';
        // A host's own settings lie in the public folder too, and are not served.
        const shown = readdirSync(config.publicDir).filter((name) => html.includes(name));
        const built = Object.keys(bundle).filter((name) => !/\.(?:html|map)$/.test(name));
        const files = [...built, ...shown].sort();
        const source = readFileSync(join(config.root, SOURCE), 'utf8');
        const hash = createHash('sha256').update(JSON.stringify([html, files, source]));
        for (const name of shown) hash.update(readFileSync(join(config.publicDir, name)));
        const release = JSON.stringify({ id: hash.digest('hex').slice(0, 16), files });
        const { code } = await transformWithOxc(source, SOURCE);
        this.emitFile({ type: 'asset', fileName: 'service-worker.js', source: `const RELEASE = ${release};\n${code}` });
      },
    },
  };
}
