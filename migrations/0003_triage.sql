-- `body` and `judged_verdict` are the analysis's own. `verdict` and `urgency` follow a person's correction.
alter table findings rename column verdict to judged_verdict;
alter table findings
  drop column urgency,
  add column path text not null,
  -- A whole resource, or a change that would destroy one. No attribute rule mutes it.
  add column vital boolean not null,
  -- Lower-case text for the text filter.
  add column search text not null,
  add column acknowledgement jsonb,
  add column correction jsonb,
  add column snooze jsonb,
  add column snoozed_until timestamptz(3),
  -- When the last matching rule expires, so that an expiry needs no write. Kept by triggers.
  add column muted_until timestamptz(3);
alter table findings
  add column verdict text not null generated always as (coalesce(correction ->> 'verdict', judged_verdict)) stored,
  add column urgency smallint not null generated always as (
    3 * array_position('{drift,unapplied,undecided,flapping}'::text[], coalesce(correction ->> 'verdict', judged_verdict))
    + array_position('{high,medium,low}'::text[], severity) - 4
  ) stored;

create index findings_of_workspace on findings (workspace_id, status, urgency, ordinal);
create index findings_of_fleet on findings (status, urgency, ordinal);
create index findings_by_cause on findings (cause, status, urgency, ordinal);
create index findings_by_type on findings (resource_type, status, urgency, ordinal);
create index findings_by_provider on findings (provider, status, urgency, ordinal);
create index findings_by_age on findings (status, opened_at);
create index findings_muted on findings (status, urgency, ordinal) where muted_until is not null;
create index findings_snoozed on findings (snoozed_until) where snoozed_until is not null;
create index findings_acknowledged on findings (status, urgency, ordinal) where acknowledgement is not null;
create index findings_triaged on findings (workspace_id) where acknowledgement is not null or correction is not null;
create index findings_flapping on findings (resource_type, md5(pattern), cause, ordinal)
  where status = 'open' and verdict = 'flapping';

-- Without pg_trgm the text filter gives the same answers, more slowly.
do $$ begin
  create extension if not exists pg_trgm;
  create index findings_by_text on findings using gin (search gin_trgm_ops) with (gin_pending_list_limit = 256);
exception when feature_not_supported or undefined_file or insufficient_privilege or undefined_object then null;
end $$;

create table triage_events (
  id bigint generated always as identity primary key,
  finding_id text collate "C" not null references findings on delete cascade,
  -- The workspace's latest counted scan at the time.
  seq integer not null,
  event jsonb not null
);
create index triage_events_of_finding on triage_events (finding_id, seq);

create table mute_rules (
  name text collate "C" primary key,
  workspace text,
  labels jsonb not null,
  resource_type text,
  address text,
  path text,
  reason text not null,
  by text not null,
  expires_at timestamptz(3),
  created_at timestamptz(3) not null default now(),
  updated_at timestamptz(3) not null default now()
);

-- Only * and ? are special, since addresses and paths are full of brackets and quotes.
create function glob_to_like(glob text) returns text language sql immutable parallel safe as $$
  select translate(replace(replace(replace(glob, '\', '\\'), '%', '\%'), '_', '\_'), '*?', '%_')
$$;

-- A path covers what lies beneath it.
create function path_covers(glob text, path text) returns boolean language sql immutable parallel safe as $$
  select path || '.' like glob_to_like(glob) || '.%' or path like glob_to_like(glob) || '[%'
$$;

create function rule_covers(r mute_rules, f findings, w workspaces) returns boolean
language sql immutable parallel safe as $$
  select (r.workspace is null or w.name like glob_to_like(r.workspace))
    and w.labels @> r.labels
    and (r.resource_type is null or f.resource_type like glob_to_like(r.resource_type))
    and (r.address is null or f.address like glob_to_like(r.address))
    and (r.path is null or not f.vital and (path_covers(r.path, f.path) or path_covers(r.path, f.pattern)))
$$;

create function mute_end(f findings) returns timestamptz language plpgsql stable as $$ begin
  return (
    select max(coalesce(r.expires_at, 'infinity')) from mute_rules r, workspaces w
    where w.id = f.workspace_id and coalesce(r.expires_at, 'infinity') > now() and rule_covers(r, f, w)
  );
end $$;

-- Writers of findings share this lock, and a change of rules takes it alone, so neither misses the other's rows.
create function lock_mute_rules(alone boolean) returns void language sql as $$
  select case when alone then pg_advisory_xact_lock(hashtext('driftsieve mute rules'))
    else pg_advisory_xact_lock_shared(hashtext('driftsieve mute rules')) end
$$;

create function hold_mute_rules() returns trigger language plpgsql as $$ begin
  perform lock_mute_rules(false);
  return null;
end $$;
create trigger hold_mute_rules before insert or update or delete on findings
  for each statement execute function hold_mute_rules();

create function mute_finding() returns trigger language plpgsql as $$ begin
  new.muted_until := mute_end(new);
  return new;
end $$;
create trigger mute_finding before insert or update of vital, pattern on findings
  for each row execute function mute_finding();

create function mute_relabelled() returns trigger language plpgsql as $$ begin
  perform lock_mute_rules(false);
  update findings f set muted_until = mute_end(f)
  where f.workspace_id = new.id and f.muted_until is distinct from mute_end(f);
  return null;
end $$;
create trigger mute_relabelled after update of labels on workspaces
  for each row when (old.labels <> new.labels) execute function mute_relabelled();
