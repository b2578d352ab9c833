import { deferredBy, keepSecondPass, mapUnknowns } from '../export/second-pass.ts';
import { Evaluator, spanIn } from '../expression/evaluator.ts';
import { ExpressionSyntaxError, isExpression, unescapeLiteral } from '../expression/parse.ts';
import { unknownCall } from '../expression/residual.ts';
import type { Origin, Step } from '../expression/step.ts';
import type { Expression } from '../expression/syntax.ts';
import type { JsonNode } from '../json/node.ts';
import { AZURE_LIMITS } from '../limits.ts';
import { HOLDS_BRACKETS, holds, isBracketed } from '../values/measure.ts';
import { ArmObject } from '../values/object.ts';
import { Failure, Marked, SECRET, unmarked, withMarks } from '../values/special.ts';
import { isArray, isObject, type Value } from '../values/value.ts';
import type { Frame } from './frame.ts';

/** The parsed text, or the error that was reported for it. */
export function parseAt(origin: Origin, frame: Frame): Expression | Failure {
  const { text, node, computed } = origin;
  if (!computed && node.compiled) return node.compiled as Expression;
  const parsed = frame.run.parse(text);
  const marks = frame.secretText ? SECRET : 0;
  if (text.length > AZURE_LIMITS.expressionLength + 2) {
    const message = `This expression has ${text.length - 2} characters, and Azure allows ${AZURE_LIMITS.expressionLength}.`;
    return frame.fail({ code: 'expression-too-long', message }, node.span);
  }
  if (!(parsed instanceof ExpressionSyntaxError)) return computed ? parsed : (node.compiled = parsed);
  const message = computed
    ? `This gives ${frame.run.show(text)}, which Azure evaluates a second time. ${parsed.message}`
    : parsed.message;
  return frame.fail({ code: 'expression-syntax', message }, spanIn(origin, parsed), marks);
}

/** Whether the last expression that `evaluateText` ran read something that exists only during the deployment. */
let lastReadRuntime = false;

function evaluateText(origin: Origin, frame: Frame, trace: Step | undefined, role?: string): Value {
  const expression = isExpression(origin.text) ? parseAt(origin, frame) : unescapeLiteral(origin.text);
  if (typeof expression === 'string' || expression instanceof Failure) {
    trace?.children.push({ role, node: origin.node, text: origin.text, value: expression, children: [] });
    lastReadRuntime = false;
    return expression;
  }
  const evaluator = new Evaluator(frame, origin, trace);
  const value = evaluator.evaluate(expression, role);
  lastReadRuntime = evaluator.readRuntime;
  return value;
}

/** Marks the unknowns of a later pass, which the export must escape so that an earlier pass leaves them alone. */
function deferred(value: Value, frame: Frame): Value {
  if (!frame.run.exporting || !frame.outer) return value;
  let passes = 0;
  for (let outer: Frame | undefined = frame.outer; outer; outer = outer.outer) passes++;
  return mapUnknowns(value, (unknown) => deferredBy(unknown, passes));
}

/** Takes a computed value for template text, as Azure does with a loop's items and an outer-scope nested template. */
function evaluateAgain(value: Value, node: JsonNode, frame: Frame, trace: Step | undefined): Value {
  if (!holds(value, HOLDS_BRACKETS)) return value;
  frame.run.budget.spend(1);
  if (typeof value === 'string') {
    return deferred(evaluateText({ node, text: value, computed: true }, frame, trace, 'second pass'), frame);
  }
  if (value instanceof Marked) {
    const { revealSecrets, exporting } = frame.run;
    if (!(value.marks & SECRET) || revealSecrets || exporting)
      return withMarks(evaluateAgain(value.value, node, frame, trace), value.marks);
    // The steps of this pass, and any expression that is left of it, would spell the secret out.
    const again = evaluateAgain(value.value, node, frame.with({ secretText: true }), undefined);
    return withMarks(
      mapUnknowns(again, ({ causes }) => unknownCall('secret', [], causes)),
      value.marks,
    );
  }
  if (isArray(value)) return value.map((item) => evaluateAgain(item, node, frame, trace));
  if (!isObject(value)) return value;
  const again = new ArmObject();
  for (const [key, member] of value.entries()) {
    const name = unmarked(evaluateAgain(key, node, frame, trace));
    if (name instanceof Failure) return name;
    again.set(typeof name === 'string' ? name : key, evaluateAgain(member, node, frame, trace));
  }
  return again;
}

/** The value of a JSON string after every pass that Azure makes over it. Each pass is a child of `trace`. */
export function evaluateString(node: JsonNode, frame: Frame, trace?: Step): Value {
  const text = node.string as string;
  if (!isBracketed(text)) return text;
  frame.run.lastEvaluated = node;
  if (frame.outer) return evaluateAgain(evaluateString(node, frame.outer, trace), node, frame, trace);
  const first = evaluateText({ node, text, computed: false }, frame, trace);
  // An item that reads a deployed resource has to wait, and is then evaluated once.
  if (!frame.twice || lastReadRuntime) return first;
  const value = frame.run.exporting ? keepSecondPass(first, frame) : first;
  if (!holds(value, HOLDS_BRACKETS)) return value;
  const again = evaluateAgain(value, node, frame, trace);
  const values = [
    { label: 'first pass', value },
    { label: 'second pass', value: again },
  ];
  const message = "Azure evaluates a loop's items a second time, and that changes text in square brackets here.";
  if (!(again instanceof Failure)) frame.fail({ code: 'evaluated-twice', message, values }, node.span);
  return again;
}
