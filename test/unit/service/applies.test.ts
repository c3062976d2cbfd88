import { expect, test } from 'vitest';
import { weighApplies } from '../../../src/scans/applies.ts';

const apply = (status, commit = null, targets = []) => ({ status, commit, targets });

test.each([
  ['a full apply', [apply('started'), apply('succeeded')], true, false],
  ['an apply of the same commit, abbreviated', [apply('succeeded', 'bbb')], true, false],
  ['a failed apply', [apply('succeeded'), apply('failed')], false, false],
  ['an apply that is still running', [apply('succeeded'), apply('started')], false, false],
  ['a targeted apply', [apply('succeeded', null, ['a.b'])], false, false],
  ['an apply of the commit before', [apply('succeeded', 'aaa111')], false, false],
  ['an apply from another branch', [apply('succeeded', 'ccc333')], false, true],
])('%s is weighed rightly', (_, applies, afterApply, afterForeignApply) => {
  expect(weighApplies(applies, 'bbb222', 'aaa111')).toEqual({ afterApply, afterForeignApply });
});
