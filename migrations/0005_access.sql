create table tokens (
  id bigint generated always as identity primary key,
  name text collate "C" not null,
  -- SHA-256. A token is 256 random bits, so a slow hash would add nothing.
  hash bytea not null unique,
  role text not null check (role in ('viewer', 'operator', 'admin', 'push')),
  workspaces text[] check ((role = 'push') = (workspaces is not null)),
  created_by text not null,
  created_at timestamptz(3) not null default now(),
  expires_at timestamptz(3),
  last_used_at timestamptz(3),
  revoked_at timestamptz(3)
);
create unique index tokens_name on tokens (name) where revoked_at is null;

-- Names of fields and never their values, so that it cannot hold a secret.
create table audit_log (
  id bigint generated always as identity primary key,
  at timestamptz(3) not null default now(),
  actor text not null,
  action text not null,
  target text not null,
  fields text[] not null,
  -- Null until the change is known to have been made.
  succeeded boolean
);
create index audit_log_of_actor on audit_log (actor, id);
