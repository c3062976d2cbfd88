import { expect, test } from 'vitest';
import { satisfies } from '../../../src/terraform/tools/constraint.ts';

test.each([
  ['~> 1.5', '1.15.5', '2.0.0'],
  ['~> 1.5', '1.5.0', '1.4.9'],
  ['~>1.5.2', '1.5.7', '1.6.0'],
  ['>= 1.3, < 2, != 1.4.1', '1.4.2', '1.4.1'],
  ['1.9', '1.9.0', '1.9.1'],
  ['v1.9.2', '1.9.2', '1.9.20'],
  ['= 1.10.0-rc1', '1.10.0-rc1', '1.10.0'],
  ['> 1.9', '1.10.0', '1.9.0'],
])('%s allows %s but not %s', (constraint, allowed, refused) => {
  expect([satisfies(allowed, constraint), satisfies(refused, constraint)]).toEqual([true, false]);
});
