import { DEFAULT_PARAMETERS_PATH, DEFAULT_TEMPLATE_PATH, type Context, type EvaluationInput } from '../api/input.ts';
import { Diagnostics } from '../diagnostics/collector.ts';
import { parseExpression, type ExpressionSyntaxError } from '../expression/parse.ts';
import { Symbols, hasToken } from '../expression/symbols.ts';
import type { Expression } from '../expression/syntax.ts';
import type { JsonNode } from '../json/node.ts';
import { passedLimit } from '../limits.ts';
import { show } from '../values/show.ts';
import { SECRET } from '../values/special.ts';
import type { Value } from '../values/value.ts';
import { Budget } from './budget.ts';
import { readContext } from './context.ts';
import type { Deployment } from './deployment.ts';
import type { Template } from './model.ts';
import { Needs } from './needs.ts';
import type { Resource } from './resource.ts';
import type { Site } from './site.ts';
import { Slots } from './slots.ts';

export interface RunOptions {
  /** Keep the map between source and values, which only the debugger needs. */
  recording?: boolean;
  /** For the export: secrets are unknown, and so are predictions unless they are wanted. */
  exporting?: { inlinePredicted: boolean };
  /** Takes each resource once it is evaluated. The outcome then lists only some, and the rest can be freed early. */
  consume?: (resource: Resource) => void;
}

/** Everything that belongs to one evaluation as a whole. */
export class Run {
  readonly input: EvaluationInput;
  readonly recording: boolean;
  readonly exporting: RunOptions['exporting'];
  readonly revealSecrets: boolean;
  readonly templatePath: string;
  readonly parametersPath: string;
  readonly budget = new Budget();
  readonly slots = new Slots(this.budget);
  readonly symbols = new Symbols();
  readonly diagnostics = new Diagnostics(this);
  readonly needs: Needs;
  readonly context: Context;

  /** The text of each file that has been read, by path. */
  readonly texts = new Map<string, string>();
  readonly files = new Map<string, JsonNode | undefined>();
  readonly templates = new Map<JsonNode, Template>();
  /** Parents first. */
  readonly deployments: Deployment[] = [];
  /** The calls of user functions, when recording. */
  readonly calls: Site[] = [];
  /** Checks that need the whole deployment. */
  readonly afterwards: ((resources: readonly Resource[]) => void)[] = [];
  /** Where to point when a limit ends the evaluation. */
  lastEvaluated: JsonNode | undefined = undefined;
  /** From now on, evaluating is only looking: nothing more is reported or asked for. */
  finished = false;
  deploymentCount = 0;

  private readonly parsed = new Map<string, Expression | ExpressionSyntaxError>();
  private readonly openVariables: string[] = [];

  constructor(input: EvaluationInput, options: RunOptions = {}) {
    this.input = input;
    this.recording = options.recording ?? false;
    this.exporting = options.exporting;
    this.revealSecrets = input.revealSecrets === true && !options.exporting;
    this.templatePath = input.templatePath ?? DEFAULT_TEMPLATE_PATH;
    this.parametersPath = input.parametersPath ?? DEFAULT_PARAMETERS_PATH;
    this.needs = new Needs(this);
    this.context = readContext(this);
  }

  parse(text: string): Expression | ExpressionSyntaxError {
    let expression = this.parsed.get(text);
    if (!expression) {
      this.budget.spend(text.length >> 5);
      this.parsed.set(text, (expression = parseExpression(text)));
    }
    return expression;
  }

  show(value: Value, length?: number, indent?: string): string {
    return show(value, this, length, indent);
  }

  /** Symbolic text for a message: bare where it is known, an expression where it is not, and masked where secret. */
  showText(symbolic: string, marks = 0): string {
    const isPlain = !hasToken(symbolic) && (this.revealSecrets || !(marks & SECRET));
    return isPlain ? symbolic : this.show(this.symbols.decode(symbolic, marks), 600);
  }

  /** Names for a lambda's parameters that hide none of the unknown ones around it. */
  withFreshVariables<Result>(wanted: readonly string[], use: (names: string[]) => Result): Result {
    const open = this.openVariables;
    const { length } = open;
    const names = wanted.map((name) => (open.includes(name.toLowerCase()) ? `${name}_${length}` : name));
    open.push(...names.map((name) => name.toLowerCase()));
    try {
      return use(names);
    } finally {
      open.length = length;
    }
  }

  /** Answers a question about the finished evaluation, or gives nothing if that passes a limit. */
  attempt<Answer>(question: () => Answer, onLimit?: (limit: string) => void): Answer | undefined {
    this.budget.renew();
    try {
      return question();
    } catch (thrown) {
      const limit = passedLimit(thrown);
      onLimit?.(limit);
      return undefined;
    }
  }
}
