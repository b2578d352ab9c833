import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { BicepCompiler } from '../bicep/compiler.ts';
import { ScratchFolder } from '../bicep/scratch.ts';
import { Failure, messageOf } from '../failure.ts';
import { USUAL_PORT } from '../options.ts';
import { answerApi, sendJson } from './api.ts';
import type { Follower } from './follower.ts';
import { refusalOf } from './guard.ts';
import { siteListener } from './site.ts';

const SPARE_PORTS = 20;

async function listen(server: Server, chosen: number | undefined, port = chosen ?? USUAL_PORT): Promise<number> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    const taken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    if (taken && chosen === undefined && port < USUAL_PORT + SPARE_PORTS) return listen(server, chosen, port + 1);
    throw new Failure(`Cannot listen on port ${port}: ${taken ? 'it is in use' : messageOf(error)}. Try --port.`);
  }
}

/** Serves the playground until the process is told to end, and returns its address. */
export async function startServer(port: number | undefined, compiler: BicepCompiler, follower?: Follower) {
  const scratch = new ScratchFolder(compiler);
  const site = siteListener();
  const server = createServer((request, response) => {
    const isApi = request.url?.startsWith('/api/') ?? false;
    const refusal = refusalOf(request, isApi);
    response.setHeader('X-Content-Type-Options', 'nosniff');
    if (refusal) sendJson(response, 403, { message: refusal });
    else if (isApi) answerApi(request, response, scratch, follower);
    else site(request, response);
  });
  const address = `http://localhost:${await listen(server, port)}/`;

  process.once('exit', () => {
    compiler.stop();
    scratch.remove();
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit());
  return address;
}
