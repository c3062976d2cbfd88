import semver from 'semver';

const CLAUSE = /^(=|!=|>=?|<=?|~>)?\s*v?(\d+(?:\.\d+){0,2})(-[\w.-]+)?$/;

/** Terraform's constraint syntax, where `~> 1.5` allows 1.9, unlike npm's. What cannot be read is left to Terraform. */
export function satisfies(version: string, constraint: string): boolean {
  return constraint.split(',').every((clause) => {
    const [, operator = '=', numbers, prerelease = ''] = CLAUSE.exec(clause.trim()) ?? [];
    const bound = semver.coerce(numbers);
    const actual = prerelease ? semver.parse(version) : semver.coerce(version);
    if (!numbers || !bound || !actual) return true;
    if (operator !== '~>') return semver.cmp(actual, operator as semver.Operator, bound.version + prerelease, true);
    const fixed = numbers.split('.').slice(0, -1);
    return (
      semver.gte(actual, bound) && fixed.every((part, index) => Number(part) === [actual.major, actual.minor][index])
    );
  });
}

export function isExact(constraint: string): boolean {
  return /^=?\s*v?\d+\.\d+\.\d+(-[\w.-]+)?$/.test(constraint.trim());
}
