import type { Plugin } from 'vite';
import { CLOUDS } from '../src/azure/clouds.ts';

const DIRECTIVES = {
  'default-src': "'none'",
  'script-src': "'self'",
  'worker-src': "'self'",
  // Monaco writes style elements and attributes.
  'style-src': "'self' 'unsafe-inline'",
  'font-src': "'self'",
  'img-src': "'self' data:",
  // A linked template, fetched on a click, may be on any host. The ARM client is what confines the token.
  'connect-src': "'self' https:",
  // MSAL renews a sign-in in a hidden frame, which ends at redirect.html.
  'frame-src': ["'self'", ...Object.values(CLOUDS).map(({ login }) => login)].join(' '),
  'base-uri': "'none'",
  'form-action': "'none'",
};

/** Puts the policy in each built page, so that it holds on any static host. Vite's dev server needs inline scripts. */
export function contentSecurityPolicy(): Plugin {
  const content = Object.entries(DIRECTIVES)
    .map((directive) => directive.join(' '))
    .join('; ');
  return {
    name: 'content-security-policy',
    apply: 'build',
    transformIndexHtml: () => [
      { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content }, injectTo: 'head-prepend' },
    ],
  };
}
