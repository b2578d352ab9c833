import { plural } from '../diagnostics/wording.ts';
import { spanIn, type Evaluator } from '../expression/evaluator.ts';
import { isExpression } from '../expression/parse.ts';
import { abbreviate, unknownOf } from '../expression/residual.ts';
import type { Origin } from '../expression/step.ts';
import { visitCalls, type CallExpression } from '../expression/syntax.ts';
import { findFunction, unknownFunctionFault } from '../functions/registry.ts';
import { stepOfSite } from '../inspect/steps.ts';
import type { JsonNode } from '../json/node.ts';
import { Failure } from '../values/special.ts';
import type { Value } from '../values/value.ts';
import { conform } from './conform.ts';
import type { Deployment } from './deployment.ts';
import { Frame } from './frame.ts';
import { evaluateJson } from './json-values.ts';
import type { UserFunction } from './model.ts';
import { parseAt } from './strings.ts';

const MOST_RECORDED_CALLS = 2000;
/** A call has a frame and type checks of its own. */
const STEPS_OF_A_CALL = 8;

/** Undefined when the template declares no such function. */
export function callUserFunction(evaluator: Evaluator, source: CallExpression): Value | undefined {
  const { frame: caller, step } = evaluator;
  const { deployment, run } = caller;
  const declaration = deployment.template.functions.get(source.name);
  if (!declaration) return undefined;
  const { name, parameters, body } = declaration;
  if (source.args.length !== parameters.length) {
    const list = parameters.map((parameter) => parameter.name).join(', ');
    const message = `${name}(${list}) takes ${plural(parameters.length, 'argument')}, and is given ${source.args.length}.`;
    return evaluator.fail(source, { code: 'argument-count', message });
  }
  for (let call = caller.call; call; call = call.caller.call) {
    // `checkUserFunctions` reports this, whether or not the call is reached.
    if (call.declaration === declaration) return new Failure('function-recursion', `${name}() calls itself.`);
  }
  const at = { node: evaluator.origin.node, frame: evaluator.quiet ? caller.with({ quiet: true }) : caller };
  const args = source.args.map((argument, index) => {
    const parameter = parameters[index] as UserFunction['parameters'][number];
    return conform(evaluator.evaluate(argument, parameter.name), parameter.type, 'The argument', parameter.name, at);
  });
  const failure = args.find((value) => value instanceof Failure);
  if (failure) return failure;
  run.budget.spend(STEPS_OF_A_CALL);
  const call = { declaration, args, steps: step?.children.slice(), caller };
  const { undecided, loops } = caller;
  const frame = new Frame(deployment).with({ place: 'function', call, quiet: evaluator.quiet, undecided, loops });
  const site = evaluateJson(body, frame);
  if (run.recording && !run.finished && run.calls.length < MOST_RECORDED_CALLS) run.calls.push(site);
  if (step) step.more = () => [stepOfSite(site, 'body')];
  const value = conform(site.value, declaration.outputType, 'The result of', name, site);
  return abbreviate(value, () => unknownOf({ kind: 'call', name, args, source }, args));
}

/** Visits each call in each expression of a piece of JSON, and reports those that do not parse. */
export function visitCallsIn(
  node: JsonNode,
  frame: Frame,
  visit: (call: CallExpression, origin: Origin) => void,
): void {
  for (const item of node.items) visitCallsIn(item, frame, visit);
  for (const { value } of node.members) visitCallsIn(value, frame, visit);
  const text = node.opensBracket ? node.string : undefined;
  if (text === undefined || !isExpression(text)) return;
  const origin = { node, text, computed: false };
  const expression = parseAt(origin, frame);
  if (!(expression instanceof Failure)) visitCalls(expression, (call) => visit(call, origin));
}

/** Azure checks every user function, also one that nothing calls. */
export function checkUserFunctions({ template, frame }: Deployment): void {
  if (frame.outer) return;
  const callees = new Map<UserFunction, { callee: UserFunction; call: CallExpression; origin: Origin }[]>();
  for (const declaration of template.functions.all) {
    const calls: NonNullable<ReturnType<typeof callees.get>> = [];
    callees.set(declaration, calls);
    visitCallsIn(declaration.body, frame, (call, origin) => {
      const builtIn = (call.builtIn ??= findFunction(call.name) ?? null)?.declaration;
      if (builtIn && builtIn.allowed !== 'runtime' && builtIn.name !== 'copyIndex') return;
      const callee = template.functions.get(call.name);
      const span = callee ? origin.node.span : spanIn(origin, call);
      if (callee) calls.push({ callee, call, origin });
      else if (!builtIn) frame.fail(unknownFunctionFault(call.name, template), span);
      else if (builtIn.allowed === 'runtime') {
        frame.fail(
          {
            code: 'runtime-value-too-early',
            message: `${call.name}() cannot be used in a user function. Pass its value as an argument.`,
          },
          span,
        );
      } else {
        frame.fail(
          { code: 'loop-index', message: 'A user function sees no loop.', advice: 'Pass the index as an argument.' },
          span,
        );
      }
    });
  }
  const checked = new Set<UserFunction>();
  const visit = (path: UserFunction[]): void => {
    const caller = path.at(-1) as UserFunction;
    for (const { callee, call, origin } of callees.get(caller) ?? []) {
      if (path.includes(callee)) {
        const chain = [...path.slice(path.indexOf(callee)), callee].map(({ name }) => `${name}()`).join(' → ');
        const message = `Azure allows no recursion, and this is recursive: ${chain}.`;
        frame.fail({ code: 'function-recursion', message }, spanIn(origin, call));
      } else if (!checked.has(callee) && path.length < 256) visit([...path, callee]);
    }
    checked.add(caller);
  };
  for (const declaration of template.functions.all) if (!checked.has(declaration)) visit([declaration]);
}
