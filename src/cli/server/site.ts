import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { RequestListener, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { LOCAL_SERVER_META } from '../../workspace/bicep/protocol.ts';
import { Failure } from '../failure.ts';

/** Beside the folder of this file once it is built. */
const SITE = fileURLToPath(new URL(/* @vite-ignore */ '../site/', import.meta.url));
const PAGE = join(SITE, 'index.html');

async function sendPage(response: ServerResponse): Promise<void> {
  const page = await readFile(PAGE, 'utf8');
  response.writeHead(200, {
    'Content-Type': 'text/html; charset=utf-8',
    'Cache-Control': 'no-store',
    // In another site's frame, a user could be led to click the button that compiles a link's Bicep.
    'Content-Security-Policy': "frame-ancestors 'self'",
  });
  response.end(page.replace('</head>', `<meta name="${LOCAL_SERVER_META}" content="1" /></head>`));
}

export function siteListener(): RequestListener {
  if (!existsSync(PAGE)) throw new Failure(`The page is not at ${PAGE}. Run \`npm run build\`.`);
  // `dev` looks at the disk for each request, so that the server outlives a new build, and sends `no-store`.
  const files = sirv(SITE, {
    dev: true,
    setHeaders(response, path) {
      if (path.startsWith('/assets/')) response.setHeader('Cache-Control', 'max-age=31536000, immutable');
    },
  });
  return (request, response) => {
    // The page needs no ranges, and sirv throws on a backward one.
    delete request.headers.range;
    if (/^\/(index\.html)?(\?|$)/.test(request.url ?? ''))
      sendPage(response).catch(() => response.writeHead(404).end());
    else files(request, response);
  };
}
