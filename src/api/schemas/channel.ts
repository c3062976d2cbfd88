import Type from 'typebox';
import { CHANNEL_TYPES } from '../../store/channels.ts';
import { Checked, Name, Nullable, OrNull, Strict, Time } from './common.ts';

function urlProblem(text: string): string | null {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') return 'must be an http or https URL';
  return url.username || url.password ? 'must not hold a user name or password' : null;
}

const settings = {
  type: Type.Enum(CHANNEL_TYPES),
  url: Checked(urlProblem, 'Stored encrypted and never shown again'),
  workspaces: Type.Optional(Nullable(Type.Array(Name, { minItems: 1 }))),
};

export const NewChannel = Strict({ name: Name, ...settings });
export const ChannelChanges = Strict(Type.Partial(Type.Object(settings)).properties);

export const Channel = Type.Object({
  name: Type.String(),
  type: settings.type,
  workspaces: OrNull(Type.Array(Type.String())),
  created_at: Time,
});
