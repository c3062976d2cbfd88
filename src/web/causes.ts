import { titled } from './words.ts';

/** Only the causes whose names do not explain themselves. */
const CAUSES = new Map([
  ['order', 'Same elements, another order'],
  ['empty_block', 'An empty block'],
  ['empty_value', 'Empty against unset'],
  ['formatting', 'Same document, formatted otherwise'],
  ['policy_grammar', 'Same policy, written otherwise'],
  ['reference', 'A name against its full reference'],
  ['api_default', 'A default that the API fills in'],
  ['same_url', 'Same URL'],
  ['server_owned', 'Set by the server'],
  ['not_returned', 'Not returned by the API'],
  ['rewritten', 'Rewritten by the API'],
  ['survived_apply', 'Back after an apply'],
  ['always_unknown', 'Unknown on every plan'],
  ['unstable_input', 'A new desired value on every plan'],
  ['never_settles', 'A live value that never settles'],
  ['knock_on', 'Follows from another change'],
  ['changed_outside', 'Changed outside Terraform'],
  ['deleted', 'Deleted outside Terraform'],
  ['settled', 'Settled on a new value'],
  ['no_evidence', 'Nothing was seen to move'],
]);

export function causeInWords(cause: string): string {
  return CAUSES.get(cause) ?? titled(cause);
}
