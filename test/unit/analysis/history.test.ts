import { describe, expect, test } from 'vitest';
import { judge, summary, UNKNOWN, verdicts, watch } from './support.ts';

const over = (scans) => watch(scans).map(verdicts);
const size = (recorded, live, desired, key = 'size') => ({
  recorded: recorded === live ? undefined : { [key]: recorded },
  live: { [key]: live },
  desired: { [key]: desired },
});
const applied = (resources) => ({ resources, afterApply: true });

describe('who moved', () => {
  test('drift that a refresh wrote into the state between two scans is still drift, and stays so', () => {
    expect(over([size(1, 1, 1), size(2, 2, 1), size(2, 2, 1)])).toEqual(['none', 'drift', 'drift']);
  });

  test('drift stays drift when a refresh records it', () => {
    expect(over([size(1, 2, 1), size(2, 2, 1)])).toEqual(['drift', 'drift']);
  });

  test('a desired value that moves is unapplied until it is applied', () => {
    expect(over([size(1, 1, 1), size(1, 1, 2), size(1, 1, 3), size(3, 3, 3)])).toEqual([
      'none',
      'unapplied',
      'unapplied',
      'none',
    ]);
  });

  test('a hand edit on top of an unapplied change is drift', () => {
    expect(over([size(1, 1, 1), size(1, 1, 2), size(1, 5, 2)])).toEqual(['none', 'unapplied', 'drift']);
  });

  test('a code edit inside a shuffled list is unapplied', () => {
    const scan = (live, desired) => ({ live: { members: live }, desired: { members: desired } });
    const findings = judge(scan(['b', 'a', 'c'], ['c', 'a', 'b']), scan(['a', 'c', 'b'], ['c', 'a', 'b', 'd']));
    expect(summary(findings)).toEqual(['flapping order members', 'unapplied code_changed members["d"]']);
  });

  test('a list that the code reorders is unapplied', () => {
    expect(
      over([size(['a', 'b'], ['a', 'b'], ['a', 'b']), { live: { size: ['a', 'b'] }, desired: { size: ['b', 'a'] } }]),
    ).toEqual(['none', 'unapplied']);
  });

  test('what an apply from another commit set is unapplied, not drift', () => {
    const findings = judge(size(1, 1, 1), { resources: size(2, 2, 1), afterForeignApply: true }, size(2, 2, 1));
    expect(summary(findings)).toEqual(['unapplied applied_elsewhere size']);
  });

  test('so is what a plan saw while that apply was still running', () => {
    expect(over([size(1, 2, 1), { resources: size(2, 2, 1), afterForeignApply: true }])).toEqual([
      'drift',
      'unapplied',
    ]);
  });

  test('a hand edit is drift even beside an apply from another commit', () => {
    expect(verdicts(judge(size(1, 1, 1), { resources: size(2, 3, 1), afterForeignApply: true }))).toBe('drift');
  });

  test('drift that is put back to a permadiff is flapping again', () => {
    expect(over([size('a', 'a', 'A'), size('a', 'b', 'A'), size('a', 'a', 'A')])).toEqual([
      'flapping',
      'drift',
      'flapping',
    ]);
  });

  test('the explanation names a new commit or provider version', () => {
    const at = (commit, version, resources) => ({ resources, commit, providerVersions: { 'example/acme': version } });
    const later = at('bbbbbbbb1', '2.0.0', size(1, 1, 2));
    const [{ explanation }] = judge(at('aaaaaaaa1', '1.0.0', size(1, 1, 1)), later, later);
    expect(explanation).toContain('The commit changed from aaaaaaaa to bbbbbbbb');
    expect(explanation).toContain('The acme provider changed from 1.0.0 to 2.0.0');
  });
});

describe('applies', () => {
  test('a change that is back after an apply is flapping until its values change', () => {
    const stuck = size(1, 1, 2);
    expect(over([stuck, applied(stuck), stuck, size(1, 7, 2)])).toEqual(['undecided', 'flapping', 'flapping', 'drift']);
  });

  test('an apply never turns drift into flapping', () => {
    expect(over([size(1, 2, 1), applied(size(1, 2, 1)), applied(size(2, 2, 1))])).toEqual(['drift', 'drift', 'drift']);
  });

  test('a code edit made after the apply has not survived it', () => {
    expect(over([size(1, 1, 1), applied(size(1, 1, 2))])).toEqual(['none', 'unapplied']);
  });

  test('a spelling that the API gives back after each apply is flapping', () => {
    const respelled = size('Blue', 'blue', 'Blue');
    expect(over([respelled, respelled, respelled, applied(respelled), respelled])).toEqual([
      'undecided',
      'undecided',
      'undecided',
      'flapping',
      'flapping',
    ]);
  });
});

describe('a list that nothing is known about', () => {
  const order = (live, key = 'things') => size([...'cab'], [...live], [...'cab'], key);

  test('a new order that holds for three scans is drift', () => {
    expect(over(['cab', 'bac', 'bac', 'bac'].map((live) => order(live)))).toEqual([
      'none',
      'undecided',
      'undecided',
      'drift',
    ]);
  });

  test('confirming scans do not count towards the three', () => {
    const again = { resources: order('bac'), confirming: true };
    expect(over([order('cab'), order('bac'), again, again, again]).at(-1)).toBe('undecided');
  });

  test('orders that vary are flapping, until a new one settles', () => {
    const lives = ['bac', 'bca', 'acb', 'cba', 'cba', 'cba'];
    expect(over(lives.map((live) => order(live)))).toEqual([
      'undecided',
      'undecided',
      'flapping',
      'flapping',
      'flapping',
      'drift',
    ]);
  });

  test('an order that comes and goes stays flapping through a long run', () => {
    expect(over(['bac', 'cab', 'bac', 'bac', 'bac', 'bac'].map((live) => order(live))).slice(2)).toEqual(
      Array(4).fill('flapping'),
    );
  });

  test('history alone never excuses a protected list', () => {
    expect(over(['bac', 'bca', 'acb', 'cba'].map((live) => order(live, 'firewall_entries')))).toEqual(
      Array(4).fill('undecided'),
    );
  });

  test('a new order that a refresh recorded is noticed', () => {
    expect(over([order('cab'), { live: { things: [...'bac'] }, desired: { things: [...'cab'] } }])).toEqual([
      'none',
      'undecided',
    ]);
  });
});

describe('values that never settle', () => {
  const lives = (values, key) => over(values.map((live) => size(1, live, 1, key)));

  test('five live values make it flapping, and settling somewhere new makes it drift again', () => {
    expect(lives([2, 3, 4, 5, 6, 9, 9, 9]).slice(3)).toEqual(['drift', 'flapping', 'flapping', 'flapping', 'drift']);
  });

  test('a protected value is drift however restless', () => {
    expect(lives([2, 3, 4, 5, 6, 7], 'backup_retention').at(-1)).toBe('drift');
  });

  test('five desired values with no new commit are an unstable input, but with commits they are edits', () => {
    const scans = [2, 3, 4, 5, 6].map((desired) => size(1, 1, desired));
    expect(summary(judge(...scans))).toEqual(['flapping unstable_input size']);
    expect(verdicts(judge(...scans.map((resources, at) => ({ resources, commit: `c${at}` }))))).toBe('unapplied');
  });
});

describe('autoscaled counts', () => {
  const pool = (count, more) => {
    const values = (replicas) => ({ replicas, min_replicas: 1, max_replicas: 8, ...more });
    return { recorded: values(2), live: values(count), desired: values(2) };
  };

  test('one that keeps moving is flapping, and never drift on the way', () => {
    expect(over([3, 5, 4].map((count) => pool(count)))).toEqual(['undecided', 'undecided', 'flapping']);
  });

  test('one that moves once and holds is drift', () => {
    expect(over([2, 6, 6, 6].map((count) => pool(count))).at(-1)).toBe('drift');
  });

  test('one with its autoscaler in the plan is flapping at once', () => {
    expect(verdicts(judge(pool(6, { autoscaling: true })))).toBe('flapping');
  });

  test.each([0, 9])('%i is never excused', (count) => {
    expect(over([3, 5, 4, 6, 7, count].map((live) => pool(live, { autoscaling: true }))).at(-1)).toBe('drift');
  });
});

describe('a value that is unknown on every plan', () => {
  const stamped = (at, owner, recorded) => ({
    code: { tags: {} },
    recorded,
    live: { tags: { At: at, Owner: owner } },
    desired: { tags: UNKNOWN },
  });

  test('moves with each apply, which is not drift', () => {
    expect(over([stamped('2026-01-01T00:00:00Z', 'a'), stamped('2026-02-03T04:05:06Z', 'a')])).toEqual([
      'flapping',
      'flapping',
    ]);
  });

  test('does not hide drift behind it', () => {
    const findings = judge(stamped('1', 'b', { tags: { At: '1', Owner: 'a' } }));
    expect(summary(findings)).toEqual(['flapping always_unknown tags', 'drift changed_outside tags.Owner']);
    expect(findings[1]).toMatchObject({ recorded: 'a', live: 'b', desired: { $unknown: true } });
  });

  test('is no longer flapping when something else in it changed and the state followed', () => {
    expect(over([stamped('1', 'a'), stamped('1', 'b'), applied(stamped('2', 'a'))])).toEqual([
      'flapping',
      'undecided',
      'flapping',
    ]);
  });

  test('is unapplied when the code has just made it so', () => {
    expect(
      over([
        { live: { tags: { At: '1', Owner: 'a' } }, desired: { tags: { At: '1', Owner: 'a' } } },
        stamped('1', 'a'),
        stamped('2', 'a'),
      ]),
    ).toEqual(['none', 'unapplied', 'flapping']);
  });
});

describe('persistence', () => {
  const persistent = (scans) => watch(scans, 2).map((findings) => findings[0]?.persistent);

  test('takes two successive scans, and starts again after a gap', () => {
    expect(persistent([size(1, 2, 1), size(1, 2, 1), size(1, 1, 1), size(1, 2, 1)])).toEqual([
      false,
      true,
      undefined,
      false,
    ]);
  });

  test('reaches drift whose value changes on every scan', () => {
    expect(persistent([size(1, 2, 1), size(1, 3, 1)])).toEqual([false, true]);
  });

  test('is not inherited from a permadiff at the same path', () => {
    expect(persistent([size('a', 'a', 'A'), size('a', 'a', 'A'), size('a', 'b', 'A')])).toEqual([false, true, false]);
  });

  test('leaves an unchanged finding exactly as it was', () => {
    const [, , third, fourth] = watch(Array(4).fill(size(1, 2, 1)), 2);
    expect(fourth).toEqual(third);
  });
});

test('rules that are in another order on nearly every scan are flapping, unless their provider says that order matters', () => {
  const scans = (address, key) =>
    ['bac', 'bca', 'acb', 'bac', 'cba'].map((live) => ({ address, ...size([...'cab'], [...live], [...'cab'], key) }));
  expect(verdicts(judge(...scans('acme_thing.main', 'rules')))).toBe('flapping');
  expect(verdicts(judge(...scans('pagerduty_escalation_policy.main', 'rule')))).toBe('drift');
});
