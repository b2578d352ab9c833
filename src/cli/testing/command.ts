import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { accessToken, FakeArm, type FakeRequest } from '../../../e2e/azure/fake-arm.ts';
import { findCompiler } from '../bicep/find-compiler.ts';

const COMMAND = join(import.meta.dirname, '../../../dist/cli.js');
const PRELOAD = pathToFileURL(join(import.meta.dirname, 'fetch-by-ipc.js')).href;

function compilerOrNothing(): string | undefined {
  try {
    return findCompiler();
  } catch (error) {
    if (process.env.REQUIRE_BICEP === '1') throw error;
    return undefined;
  }
}

/** Tests that need it are skipped without one, unless REQUIRE_BICEP=1. */
export const compiler = compilerOrNothing();

export type Files = Record<string, string | Buffer>;

interface RunOptions {
  input?: string | Buffer;
  env?: Record<string, string | undefined>;
}

/** A user's computer: a project folder, an `az` that is signed in, and a fake Azure in place of the network. */
export class Computer {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'arm-playground-test-')));
  readonly folder = join(this.root, 'project');
  readonly temporary = join(this.root, 'tmp');
  readonly arm = new FakeArm();
  private readonly servers: (() => Promise<unknown>)[] = [];

  constructor() {
    for (const folder of [this.folder, this.temporary]) mkdirSync(folder);
    const token = JSON.stringify({ accessToken: accessToken(), expires_on: 4102444800 });
    this.program('../bin/az', `echo "$@" >> '${this.root}/az.log'; echo '${token}'`);
  }

  /** Paths are relative to the project folder. */
  write(files: Files): this {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, path)), { recursive: true });
      writeFileSync(join(this.folder, path), content);
    }
    return this;
  }

  program(path: string, script: string): void {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }

  read(path: string): string | undefined {
    return existsSync(join(this.folder, path)) ? readFileSync(join(this.folder, path), 'utf8') : undefined;
  }

  /** A string is split at spaces. */
  async run(args: string | string[], options: RunOptions = {}) {
    const child = this.start(args, options);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout!),
      text(child.stderr!),
      once(child, 'exit'),
    ]);
    return { status, stdout, stderr };
  }

  /** Starts `serve` or `open` on a free port. */
  async serve(args = 'serve', options: RunOptions = {}) {
    const child = this.start(`${args} --port 0`, options);
    const exited = once(child, 'exit');
    const stop = () => (child.kill(), exited);
    this.servers.push(stop);
    const complaint = text(child.stderr!);
    const [said] = await Promise.race([once(child.stdout!, 'data'), exited]);
    const address = /http:\S+/.exec(String(said))?.[0];
    if (!address) throw new Error(await complaint);
    return { address: address.replace('localhost', '127.0.0.1'), stop };
  }

  async dispose(): Promise<void> {
    await Promise.all(this.servers.map((stop) => stop()));
    rmSync(this.root, { recursive: true, force: true });
  }

  private start(args: string | string[], { input = '', env }: RunOptions) {
    const words = typeof args === 'string' ? args.split(' ') : args;
    const child = spawn(process.execPath, ['--import', PRELOAD, COMMAND, ...words], {
      cwd: this.folder,
      stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
      env: {
        ...process.env,
        PATH: join(this.root, 'bin'),
        TMPDIR: this.temporary,
        AZURE_CONFIG_DIR: join(this.root, 'azure'),
        ARM_PLAYGROUND_BICEP: compiler,
        ARM_PLAYGROUND_SITE: undefined,
        ...env,
      },
    });
    child.on('message', async ({ id, request }: { id: number; request: FakeRequest }) => {
      child.send({ id, reply: await this.arm.handle(request) });
    });
    child.stdin!.on('error', () => {}).end(input);
    return child;
  }
}
