import { words } from '../knowledge/words.ts';
import { isBlank, isObject, member, type Value } from '../plan/json.ts';
import { isHarmlessKey, isPointer, isSecretKey } from '../plan/secret-keys.ts';

/** Whether `key` holds the value of a pair such as `{name: "DB_PASSWORD", value: "..."}`. */
function isValueOfSecret(key: string, holders: Value[]): boolean {
  if (!/(^|_)values?$/.test(words(key))) return false;
  return holders.some(
    (holder) =>
      isObject(holder) &&
      Object.entries(holder).some(([other, name]) => {
        if (typeof name === 'string') return /(^|_)(name|key)$/.test(words(other)) && isSecretKey(name);
        return name === true && /^(is_)?(secret|sensitive|secure|masked)$/.test(words(other));
      }),
  );
}

/** Whether a list of arguments holds a flag such as `--password`, with its value in the next element. */
function passesSecret(list: Value): boolean {
  return (
    Array.isArray(list) && list.some((one) => typeof one === 'string' && /^--?[\w-]+$/.test(one) && isSecretKey(one))
  );
}

/** An `encryption_key` or a `secret` is often just the cloud's name for one. */
function onlyPoints(values: Value[]): boolean {
  const pointers = values.filter(isPointer);
  const names = (value: Value): boolean =>
    pointers.some((pointer) => pointer === value || pointer.endsWith(`/${value}`));
  return pointers.length > 0 && values.every((value) => isBlank(value) || names(value));
}

/** Whether names alone say that a key holds a secret. `holders` are the objects that it is read from. */
export function isSuspect(key: string, holders: Value[], insideSuspect: boolean): boolean {
  const values = holders.map((holder) => member(holder, key));
  const named = isSecretKey(key) || (insideSuspect && !isHarmlessKey(key)) || isValueOfSecret(key, holders);
  return named ? !onlyPoints(values) : values.some(passesSecret);
}
