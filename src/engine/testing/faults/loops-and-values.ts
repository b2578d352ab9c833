import { module, outputs, resource } from '../templates.ts';
import { fault, EARLY, IN_OUTPUT, NO_OBJECTION, one, variable, looped, MADE, OUTSIDE } from './parts.ts';

export const LOOPS = [
  fault(
    'one fault in 798 iterations',
    { resources: [looped('l', 800, { properties: { x: '[createArray(7, 8)[copyIndex()]]' } })] },
    {
      code: 'index-out-of-bounds',
      at: 'createArray(7, 8)[copyIndex()]',
      says: 'Index 2 is out of bounds: the array has length 2',
      iterations: "iterations 2 to 799 of 'l'",
      occurrences: 798,
      instance: 2,
      values: { 'read from': '[7, 8]', index: '2' },
      ...EARLY,
    },
  ),
  fault(
    'a fault in some iterations of a looped module',
    {
      resources: [
        module(
          "[concat('m', copyIndex())]",
          {
            parameters: { n: { type: 'int' } },
            resources: [
              looped('in', 2, {
                properties: { x: "[div(1, mul(copyIndex(), mod(parameters('n'), 2)))]" },
                condition: '[equals(copyIndex(), 1)]',
              }),
            ],
          },
          { copy: { name: 'out', count: 3 }, args: { n: '[copyIndex()]' } },
        ),
      ],
    },
    {
      code: 'divide-by-zero',
      at: "div(1, mul(copyIndex(), mod(parameters('n'), 2)))",
      says: 'divided by zero',
      modulePath: ['m0'],
      iterations: "iteration 1 of 'in', in iterations 0 and 2 of 'out'",
      occurrences: 2,
      ...EARLY,
    },
  ),
  fault(
    'text that a loop evaluates twice',
    { variables: { copy: [{ name: 'l', count: 1, input: '[[add(1, 2)]' }] } },
    {
      code: 'evaluated-twice',
      severity: 'info',
      at: '"[[add(1, 2)]"',
      says: 'a second time',
      iterations: "iteration 0 of 'l'",
      values: { 'first pass': '"[add(1, 2)]"', 'second pass': '3' },
      ...NO_OBJECTION,
    },
  ),
  fault(
    "copyIndex() without its loop's name",
    { variables: { copy: [{ name: 'l', count: 2, input: '[copyIndex()]' }] } },
    {
      code: 'loop-index',
      at: 'copyIndex()',
      says: "Write copyIndex('l')",
      iterations: "iterations 0 and 1 of 'l'",
      ...EARLY,
    },
  ),
  fault('data with a key named copy', variable({ copy: [{ name: 'l', count: 'many', input: 1 }] }), {
    code: 'data-key-copy',
    at: '"many"',
    says: 'any key named copy',
    values: { count: '"many"' },
    ...EARLY,
  }),
  fault('a child with a loop', one({ resources: [resource('b', { type: 'd', copy: { name: 'l', count: 1 } })] }), {
    code: 'loop-nested',
    says: 'inside its parent',
    ...EARLY,
  }),
];

export const VALUES = [
  fault(
    'a secure output read with reference()',
    {
      resources: [
        module('maker', { outputs: { name: { type: 'securestring', value: 'x' } } }),
        resource('b', { properties: { x: MADE } }),
      ],
    },
    {
      code: 'reference-target',
      at: MADE.slice(1, -1),
      says: "'name' is secure",
      stage: 'deployment',
      azureCode: 'InvalidTemplate',
    },
  ),
  fault(
    'a value that breaks its type deep inside',
    {
      resources: {},
      parameters: {
        p: {
          type: 'array',
          items: { type: 'object', properties: { port: { type: 'int', maxValue: 9 } } },
          defaultValue: [{ port: 1 }, { port: 80 }],
        },
      },
    },
    {
      code: 'value-type',
      at: '80',
      says: "'p[1].port' is 80, but must be at most 9",
      values: { value: '80' },
      related: ['9'],
      ...EARLY,
    },
  ),
  fault(
    'an allowed value in another letter case',
    { parameters: { p: { type: 'string', allowedValues: ['Basic'] } } },
    { code: 'value-type', file: 'parameters.json', at: '"basic"', says: 'Letter case counts.', ...EARLY },
    { values: { p: 'basic' } },
  ),
  fault('a wrong type in an output', outputs({ o: "[add(1, 'a')]" }), {
    code: 'argument-type',
    at: "add(1, 'a')",
    says: 'an integer as its second argument, not a string',
    ...IN_OUTPUT,
  }),
  fault('a fault beside a runtime value', one({ properties: { x: `[${OUTSIDE}.x]`, y: "[fail('No.')]" } }), {
    code: 'explicit-failure',
    at: "fail('No.')",
    says: 'No.',
    stage: 'deployment',
    azureCode: 'InvalidTemplate',
  }),
  fault('an argument too few', variable('[add(1)]'), {
    code: 'argument-count',
    at: 'add(1)',
    says: 'takes 2 arguments, and is given 1',
    ...EARLY,
  }),
  fault('text that is no integer', variable("[int('x')]"), {
    code: 'argument-value',
    at: "int('x')",
    says: 'x',
    ...EARLY,
  }),
  fault('a sum past 64 bits', variable('[add(9223372036854775807, 1)]'), {
    code: 'integer-overflow',
    at: 'add(9223372036854775807, 1)',
    says: '64',
    ...EARLY,
  }),
  fault('a property of null', variable('[null().a]'), {
    code: 'access-type',
    at: 'null().a',
    says: "property 'a' of null",
    ...EARLY,
  }),
  fault('a fault after JSON escapes', variable("[concat('\"\n', null().a)]"), {
    code: 'access-type',
    at: 'null().a',
    says: 'null',
    ...EARLY,
  }),
  fault('a key that is no string', variable({ '[add(1, 2)]': 1 }), {
    code: 'object-key',
    at: '"[add(1, 2)]"',
    says: 'an integer',
    ...EARLY,
  }),
  fault('an operator', variable('[add(1 + 2)]'), {
    code: 'expression-syntax',
    at: '+',
    says: 'no operators',
    ...EARLY,
  }),
];
