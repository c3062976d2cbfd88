facts:
  - resource: grafana_oncall_integration
    path: [labels, dynamic_labels]
    is: unordered
    reason: Labels go by key, and the API returns them in no fixed order.
  - resource: grafana_oncall_integration
    path: [labels, dynamic_labels]
    is: identity
    keys: [key]
    reason: A label is known by its key.
  - resource: grafana_oncall_integration
    path: [templates, templates.*]
    is: optional_block
    reason: A template block with nothing set leaves the default templates in use.
  - resource: grafana_oncall_on_call_shift
    path: rolling_users
    is: ordered
    reason: The order of the groups is the on-call rotation.
  - resource: grafana_oncall_*
    path: [users, shifts, by_day, by_month, by_monthday, persons_to_notify]
    is: unordered
    reason: Users, shifts and days are sets; a shift's level decides which one wins.
  - resource: grafana_oncall_escalation
    path: persons_to_notify_next_each_time
    is: ordered
    reason: Each alert goes to the next person in turn.
  - resource: grafana_oncall_*
    path: [link, headers, authorization_header, ical_url_primary, ical_url_overrides]
    is: secret
    reason: These addresses and headers carry tokens.

  - resource: [grafana_dashboard, grafana_library_panel]
    path: [config_json.id, config_json.version, config_json.iteration, model_json.libraryPanel.version]
    is: server_owned
    reason: Grafana numbers a dashboard and each save of it.
  - resource: [grafana_dashboard, grafana_library_panel]
    path: [config_json.uid, config_json.schemaVersion, "**.pluginVersion", "**.$$hashKey", "**.panels.id"]
    is: server_added
    reason: Grafana writes this bookkeeping into the model.
  - resource: [grafana_dashboard, grafana_library_panel]
    path: ["**.panels", "**.rows", "**.targets", "**.overrides", "**.mappings", "**.links", "**.templating.list"]
    is: ordered
    reason: Grafana shows or evaluates these in the order given.
  - resource: grafana_dashboard
    path: config_json.templating.list
    is: identity
    keys: [name]
    reason: A variable is known by its name.
  - resource: grafana_dashboard
    path: [config_json.editable, config_json.annotations.list.enable]
    is: default
    values: [true]
    reason: Grafana turns this on unless the model says otherwise.
  - resource: grafana_dashboard
    path: [config_json.graphTooltip, config_json.fiscalYearStartMonth, config_json.liveNow, config_json.preload]
    is: default
    values: [0, false]
    reason: Grafana writes out this default when it saves a dashboard.
  - resource: grafana_dashboard
    path: [message, overwrite]
    is: not_returned
    reason: It is an option of the save request and is not read back.
  - resource: [grafana_dashboard, grafana_library_panel, grafana_folder, grafana_rule_group]
    path: [folder, folder_uid, parent_folder_uid]
    is: rewritten
    desired: ^\d+:(?<same>[\w-]+)$
    live: ^(?<same>[\w-]+)$
    reason: A folder's id has the organization in front, and the API returns the bare uid.
    fix: Refer to the folder's uid, not its id.

  - resource: grafana_rule_group
    path: rule
    is: identity
    keys: [name]
    reason: A rule is known by its name.
  - resource: grafana_rule_group
    path: rule.data
    is: identity
    keys: [ref_id]
    reason: A query is known by its reference.
  - resource: grafana_rule_group
    path: rule.data.model.intervalMs
    is: default
    values: [1000]
    reason: Grafana fills in a query interval of one second.
  - resource: grafana_rule_group
    path: rule.data.model.maxDataPoints
    is: default
    values: [43200]
    reason: Grafana fills in its own limit on data points.
  - resource: grafana_rule_group
    path: rule.data.model.hide
    is: default
    values: [false]
    reason: A query is shown unless it is hidden.
  - resource: grafana_rule_group
    path: rule.data.model.refId
    is: server_added
    reason: Grafana copies the query's reference into its model.
  - resource: grafana_rule_group
    path: rule.data.datasource_uid
    is: synonyms
    values: ["-100", __expr__]
    reason: Both name the expression data source.
  - resource: grafana_rule_group
    path: rule.data.model.conditions
    is: ordered
    reason: Classic conditions are joined from first to last.
  - resource: grafana_notification_policy
    path: "**.policy"
    is: ordered
    reason: An alert takes the first policy that matches.
  - resource: [grafana_notification_policy, grafana_rule_group]
    path: ["**.matcher", "**.group_by", "**.mute_timings", "**.active_timings"]
    is: unordered
    reason: All matchers must hold, and grouping labels and timings are sets.
  - resource: grafana_mute_timing
    path: [intervals, intervals.*]
    is: unordered
    reason: The timing holds during any of its intervals.
  - resource: grafana_mute_timing
    path: intervals
    is: presence_matters
    reason: An empty interval matches all of the time.
  - resource: grafana_mute_timing
    path: [intervals.weekdays, intervals.months]
    is: case_insensitive
    reason: Grafana stores day and month names in lower case.
  - resource: grafana_contact_point
    path: ["*", email.addresses]
    is: unordered
    reason: Every integration and address of a contact point is notified.
  - resource: grafana_contact_point
    path: ["*.url", "*.settings", "*.headers"]
    is: secret
    reason: Webhook addresses and their settings carry tokens.
  - resource: grafana_contact_point
    path: "*.*"
    is: rewritten
    desired: .
    live: ^\[REDACTED\]$
    reason: The API hides secure settings.
  - resource: grafana_data_source*
    path: [secure_json_data_encoded, http_headers]
    is: not_returned
    reason: Grafana never returns secure settings.
  - resource: grafana_data_source
    path: [json_data_encoded.httpHeaderName*, json_data_encoded.pdcInjected]
    is: server_added
    reason: The provider and Grafana Cloud keep bookkeeping in these keys.
  - resource: grafana_data_source
    path: json_data_encoded
    is: shared
    with: [grafana_data_source_config, grafana_data_source_config_lbac_rules]
    same: [uid]
    reason: A separate configuration resource writes the same settings.

  - resource: [grafana_organization, grafana_team*, grafana_role*, grafana_*_permission]
    path: [admins, editors, viewers, users_without_access, members, users, teams, service_accounts, permissions]
    is: unordered
    reason: Members and permissions are sets.
  - resource: [grafana_organization, grafana_team, grafana_user]
    path: [admins, editors, viewers, users_without_access, members, login]
    is: case_insensitive
    reason: Grafana stores logins and mail addresses in lower case.
  - resource: grafana_folder_permission
    path: permissions
    is: shared
    with: [grafana_folder_permission, grafana_folder_permission_item]
    same: [folder_uid]
    reason: The resource sets all permissions, and removes those that another one grants.
  - resource: [grafana_organization, grafana_sso_settings, grafana_dashboard_public, grafana_service_account*]
    path: ""
    is: protected
    reason: The resource governs who can sign in or see dashboards.
  - resource: grafana_synthetic_monitoring_check
    path: [probes, "**.valid_status_codes", "**.valid_http_versions", "**.valid_r_codes", "**.fail_if_*"]
    is: unordered
    reason: Probes and accepted answers are sets.
