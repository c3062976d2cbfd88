import type { Fact } from '../../knowledge/fact.ts';
import { isBlank, isObject, isScalar, scalarsIn, type Value } from '../../plan/json.ts';
import { isSwitchedOn } from '../lookup.ts';
import type { Meaning } from '../observation.ts';
import type { Place } from '../place.ts';
import { isDefault, isHollow, isZero } from './empty.ts';

function matches(pattern: string | undefined, value: Value): boolean {
  if (pattern === undefined) return true;
  const expression = new RegExp(pattern);
  return [...scalarsIn(value)].some((scalar) => expression.test(String(scalar)));
}

function isLaterInSameMajor(live: string, desired: string): boolean {
  const [major, wanted] = [live, desired].map((version) => version.match(/\d+/)?.[0]);
  return major !== undefined && major === wanted && live.localeCompare(desired, 'en', { numeric: true }) > 0;
}

function explains(fact: Fact, live: Value, desired: Value, place: Place): Omit<Meaning, 'strength' | 'reason'> | false {
  const scalars = isScalar(live) && isScalar(desired);
  switch (fact.is) {
    case 'default': {
      const unset = (value: Value): boolean => isBlank(value) || (isZero(value) && typeof value === 'number');
      if (isBlank(desired)) return isDefault(live, place.trail, place) && { cause: 'api_default' };
      return unset(live) && isDefault(desired, place.trail, place) && { cause: 'api_default', steady: true };
    }
    case 'server_added':
      return isBlank(desired) && matches(fact.live, live) && { cause: 'server_owned' };
    case 'server_owned':
      return { cause: 'server_owned' };
    case 'not_returned':
      return (
        !isObject(live) && isHollow(live) && matches(fact.desired, desired) && { cause: 'not_returned', steady: true }
      );
    case 'rewritten':
      return (
        scalars &&
        matches(fact.live, live) &&
        matches(fact.desired, desired) && { cause: 'rewritten', lossy: true, steady: true }
      );
    case 'synonyms': {
      const known = new Set(fact.values?.map((value) => String(value).toLowerCase()));
      return (
        scalars && [live, desired].every((value) => known.has(String(value).toLowerCase())) && { cause: 'synonym' }
      );
    }
    case 'auto_upgraded': {
      const enabled = !fact.when || isSwitchedOn(place.subject.desired, fact.when);
      return scalars && enabled && isLaterInSameMajor(String(live), String(desired)) && { cause: 'auto_upgrade' };
    }
    default:
      return false;
  }
}

/** What provider knowledge says of the two values. */
export function knownMeaning(live: Value, desired: Value, place: Place): Meaning | undefined {
  for (const fact of place.subject.facts.at(place.trail)) {
    const found = explains(fact, live, desired, place);
    if (found) return { ...found, strength: 'agreed', reason: fact.reason, fix: fact.fix };
  }
}
