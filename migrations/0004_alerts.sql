-- Written before the request is made, so an attempt that a crash cut short has neither a code nor an error.
create table delivery_attempts (
  delivery_id bigint not null references deliveries on delete cascade,
  number integer not null,
  at timestamptz(3) not null default now(),
  status_code integer,
  error text,
  primary key (delivery_id, number)
);

-- What each channel has been told about each finding.
create table finding_alerts (
  finding_id text collate "C" not null references findings on delete cascade,
  channel_id uuid not null references channels on delete cascade,
  topic text not null check (topic in ('drift', 'high', 'undecided')),
  workspace_id uuid not null,
  digest text not null,
  verdict text not null,
  severity text not null,
  phase text not null check (phase in ('open', 'away', 'closed')),
  told_at timestamptz(3) not null,
  occurred_at timestamptz(3) not null,
  occurrences integer not null,
  untold integer not null,
  primary key (finding_id, channel_id, topic)
);
create index finding_alerts_of_channel on finding_alerts (channel_id);
create index finding_alerts_unclosed on finding_alerts (workspace_id) where phase <> 'closed';

-- The problems with a workspace's scans that each channel has been told about. A scan that succeeds clears them.
create table health_alerts (
  workspace_id uuid not null references workspaces on delete cascade,
  channel_id uuid not null references channels on delete cascade,
  problem text not null check (problem in ('failing', 'overdue')),
  primary key (workspace_id, channel_id, problem)
);

-- When a workspace's alerts need another look without a scan. There is no key, so writers never wait for each other.
create table alert_reviews (
  workspace_id uuid not null references workspaces on delete cascade,
  due_at timestamptz(3) not null default now()
);
create index alert_reviews_of_workspace on alert_reviews (workspace_id);
create index alert_reviews_due on alert_reviews (due_at);

create function review_triaged() returns trigger language plpgsql as $$ begin
  insert into alert_reviews (workspace_id) values (new.workspace_id);
  return null;
end $$;
create trigger review_triaged after update of acknowledgement, correction, snoozed_until, muted_until on findings
  for each row when (
    (new.verdict <> 'flapping' or new.severity = 'high')
    and (old.acknowledgement, old.correction, old.snoozed_until, old.muted_until)
      is distinct from (new.acknowledgement, new.correction, new.snoozed_until, new.muted_until)
  ) execute function review_triaged();

create function review_relabelled() returns trigger language plpgsql as $$ begin
  insert into alert_reviews (workspace_id) values (new.id);
  return null;
end $$;
create trigger review_relabelled after update of labels on workspaces
  for each row when (old.labels <> new.labels) execute function review_relabelled();
