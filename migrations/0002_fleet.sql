-- A group with no row here runs one scan at a time.
create table concurrency_groups (
  name text collate "C" primary key,
  max_scans integer not null
);

create table workers (
  id uuid primary key,
  host text not null,
  concurrency integer not null,
  -- Workers limited to the same labels share a queue.
  queue text not null,
  required_labels jsonb not null,
  refused_labels jsonb[] not null,
  started_at timestamptz not null default now(),
  seen_at timestamptz not null default now()
);

create table discoveries (
  id uuid primary key default gen_random_uuid(),
  name text collate "C" not null unique,
  -- All that was asked for, less the write-only settings.
  request jsonb not null,
  sealed_secrets bytea not null,
  status text not null default 'queued' check (status in ('queued', 'running', 'succeeded', 'failed')),
  -- While it runs, this is when its lease ends.
  next_run_at timestamptz default now(),
  attempt integer not null default 0,
  result json,
  error json,
  created_at timestamptz(3) not null default now(),
  finished_at timestamptz(3)
);

create table discovered_workspaces (
  workspace_id uuid primary key references workspaces on delete cascade,
  discovery_id uuid not null references discoveries on delete cascade,
  key text not null,
  -- What the discovery last set, so that it leaves alone what people have changed since.
  sealed_settings bytea not null,
  missing_since timestamptz,
  -- Whether the discovery paused it, and so may resume it.
  paused boolean not null default false,
  unique (discovery_id, key)
);
