import { catchUp } from '../../alerts/catch-up.ts';
import { newSigningSecret } from '../../alerts/signature.ts';
import { type Channel, deleteChannel, insertChannel, listChannels, lockChannel } from '../../store/channels.ts';
import { transaction } from '../../store/database.ts';
import { allWorkspaces, type FleetWorkspace } from '../../store/fleet.ts';
import {
  deleteMuteRule,
  insertMuteRule,
  listMuteRules,
  MATCH_ALL,
  type MuteRule,
  type MuteSettings,
  updateMuteRule,
} from '../../store/mute-rules.ts';
import { deleteWorkspace, type WorkspaceSecrets } from '../../store/workspaces.ts';
import { type ChannelChanges, changeChannel, newChannelSettings } from '../channel-settings.ts';
import type { Context } from '../context.ts';
import { splitSecrets } from '../workspace-secrets.ts';
import { changeWorkspace, type GivenSettings, registerWorkspace, withDefaults } from '../workspace-settings.ts';
import { differences, type Kind, secretDifferences } from './steps.ts';

type WantedWorkspace = GivenSettings & { name: string };
type WantedChannel = ChannelChanges & Pick<Channel, 'name' | 'type'> & { url: string };
type WantedRule = Partial<Omit<MuteSettings, 'expires_at'>> & {
  name: string;
  reason: string;
  expires_at?: string | null;
};

const EVERYTHING = { limit: 1_000_000 };

export async function workspaceKind(context: Context): Promise<Kind<WantedWorkspace, FleetWorkspace>> {
  // A list that says nothing of pausing must not undo an operator's pause.
  const inFull = ({ paused }: FleetWorkspace, { name, ...given }: WantedWorkspace): GivenSettings =>
    withDefaults({ paused, ...given });
  return {
    stored: await allWorkspaces(context.db),
    compare(stored, wanted) {
      const [secrets, readable] = splitSecrets(inFull(stored, wanted));
      const kept = context.vault.open<WorkspaceSecrets>(stored.sealed_secrets);
      return [...differences(stored, readable), ...secretDifferences(kept, secrets)];
    },
    create: ({ name, ...given }) => registerWorkspace(context, name, given),
    update: (stored, wanted) => changeWorkspace(context, stored.id, inFull(stored, wanted)),
    remove: ({ id }) => deleteWorkspace(context.db, id),
    isSpared: ({ discovered }) => discovered,
  };
}

export async function channelKind({ db, vault }: Context): Promise<Kind<WantedChannel, Channel>> {
  const readable = ({ name, ...given }: WantedChannel): ChannelChanges => {
    const filled = newChannelSettings(vault, { secret: '', ...given }, new Date());
    const { sealed_url, sealed_secret, remind_ms, next_digest_at, ...settings } = filled;
    return settings;
  };
  return {
    stored: (await listChannels(db, EVERYTHING)).items,
    compare(stored, wanted) {
      const kept = { url: vault.open(stored.sealed_url), secret: vault.open(stored.sealed_secret) };
      const { url, secret } = wanted;
      return [...differences(stored, readable(wanted)), ...secretDifferences(kept, { url, secret })];
    },
    create: ({ name, ...given }) =>
      transaction(db, async (sql) => {
        const now = new Date();
        const added = await insertChannel(
          sql,
          name,
          newChannelSettings(vault, { secret: newSigningSecret(), ...given }, now),
        );
        if (added) await catchUp(sql, added, now);
        return added;
      }),
    update: ({ name }, wanted) =>
      transaction(db, async (sql) => {
        const before = await lockChannel(sql, name);
        const { url, secret } = wanted;
        if (before) await changeChannel(sql, vault, before, { ...readable(wanted), url, secret }, new Date());
        return before;
      }),
    remove: ({ id }) => deleteChannel(db, id),
  };
}

export async function muteRuleKind({ db }: Context, actor: string): Promise<Kind<WantedRule, MuteRule>> {
  const inFull = (by: string, { name, expires_at, ...given }: WantedRule): MuteSettings => ({
    ...MATCH_ALL,
    by,
    ...given,
    expires_at: expires_at ? new Date(expires_at) : null,
  });
  return {
    stored: (await listMuteRules(db, EVERYTHING)).items,
    compare: (stored, wanted) => differences(stored, inFull(stored.by, wanted)),
    create: (wanted) => insertMuteRule(db, wanted.name, inFull(actor, wanted)),
    update: ({ name }, wanted) => updateMuteRule(db, name, inFull(actor, wanted)),
    remove: ({ name }) => deleteMuteRule(db, name),
  };
}
