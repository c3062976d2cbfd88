facts:
  - resource: [datadog_dashboard, datadog_dashboard_json, datadog_powerpack]
    path:
      [
        "**.request",
        "**.requests",
        "**.formula",
        "**.formulas",
        "**.conditional_formats",
        "**.template_variable",
        "**.template_variables",
        "**.group_by",
      ]
    is: ordered
    reason: Datadog draws or evaluates these in the order given.
  - resource: [datadog_logs_*, datadog_apm_retention_filter_order, datadog_sensitive_data_scanner_group_order]
    path: [pipelines, indexes, archive_ids, filter_ids, group_ids, exclusion_filter, "**.category", "**.sources"]
    is: ordered
    reason: Logs and spans take the first entry that matches.
  - resource: datadog_synthetics_test
    path: [api_step, browser_step, mobile_step]
    is: ordered
    reason: Steps run one after another.
  - resource: datadog_on_call_schedule
    path: [layer, layer.users]
    is: ordered
    reason: Later layers override earlier ones, and the order of users is the rotation.
  - resource: datadog_security_monitoring_rule
    path: [case, query]
    is: ordered
    reason: The first case that matches sets the severity, and cases name queries by position.
  - resource:
      [
        datadog_monitor,
        datadog_monitor_json,
        datadog_dashboard,
        datadog_dashboard_json,
        datadog_synthetics_*,
        datadog_service_level_objective,
        datadog_downtime*,
      ]
    path:
      [
        "**.restricted_roles",
        "**.renotify_statuses",
        "**.notify_by",
        dashboard_lists,
        locations,
        device_ids,
        monitor_ids,
        thresholds,
        assertion,
        api_step.assertion,
        "**.week_days",
        "**.notify_end_*",
        config_variable,
      ]
    is: unordered
    reason: Datadog returns these sets in an order of its own.
  - resource:
      [
        datadog_role,
        datadog_restriction_policy,
        datadog_dashboard_list,
        datadog_metric_tag_configuration,
        datadog_logs_metric,
        datadog_spans_metric,
        datadog_integration_*,
        datadog_on_call_escalation_policy,
      ]
    path:
      [
        permission,
        bindings,
        dash_item,
        aggregations,
        group_by,
        excluded_regions,
        "**.include_only",
        "**.exclude_only",
        services,
        step.target,
      ]
    is: unordered
    reason: Datadog holds these as sets.
  - resource: datadog_service_level_objective
    path: thresholds
    is: identity
    keys: [timeframe]
    reason: A threshold is known by its time frame.
  - resource: datadog_dashboard_json
    path: [dashboard.id, dashboard.url, dashboard.author_*, dashboard.**.widgets.id]
    is: server_added
    reason: Datadog numbers dashboards and widgets, and records their author.
  - resource: datadog_monitor_json
    path:
      [
        monitor.id,
        monitor.org_id,
        monitor.creator,
        monitor.created,
        monitor.modified,
        monitor.deleted,
        monitor.overall_state*,
        monitor.multi,
        monitor.matching_downtimes,
      ]
    is: server_added
    reason: Datadog records the monitor's origin and state.
  - resource: [datadog_dashboard_json, datadog_monitor_json]
    path:
      [
        dashboard.is_read_only,
        dashboard.pause_auto_refresh,
        monitor.options.notify_audit,
        monitor.options.notify_no_data,
        monitor.options.locked,
        monitor.options.groupby_simple_monitor,
      ]
    is: default
    values: [false]
    reason: The API treats false and no value alike.
  - resource: datadog_monitor_json
    path: monitor.options.include_tags
    is: default
    values: [true]
    reason: Titles include the triggering tags by default.
  - resource: [datadog_monitor, datadog_monitor_json]
    path: [new_host_delay, monitor.options.new_host_delay]
    is: default
    values: [300]
    reason: New hosts get 300 seconds by default.
  - resource: [datadog_monitor, datadog_monitor_json]
    path: ["**.draft_status", "**.on_missing_data"]
    is: default
    values: [published, default]
    reason: Datadog writes out this default.
  - resource: [datadog_monitor, datadog_monitor_json]
    path: [type, monitor.type]
    is: synonyms
    values: [metric alert, query alert]
    reason: Datadog picks between these two names by the query.
  - resource:
      [
        datadog_monitor,
        datadog_dashboard,
        datadog_service_level_objective,
        datadog_synthetics_test,
        datadog_user,
        datadog_team,
      ]
    path: [tags, email, handle]
    is: case_insensitive
    reason: Datadog stores tags and handles in lower case.
  - resource: [datadog_synthetics_*, datadog_integration_*]
    path:
      [
        "**.request_basicauth.password",
        "**.request_client_certificate.*.content",
        client_secret,
        private_key,
        api_token,
        service_key,
      ]
    is: not_returned
    reason: The API never returns this secret.
  - resource:
      [
        datadog_user,
        datadog_service_account*,
        datadog_restriction_policy,
        datadog_*_key,
        datadog_authn_mapping,
        datadog_ip_allowlist,
        datadog_organization_settings,
        datadog_security_monitoring_*,
        datadog_logs_archive,
        datadog_sensitive_data_scanner_*,
      ]
    path: ""
    is: protected
    reason: The resource governs access, audit or retention.
  - resource:
      [
        datadog_webhook,
        datadog_webhook_custom_variable,
        datadog_synthetics_global_variable,
        datadog_api_key,
        datadog_application_key,
      ]
    path: [url, custom_headers, value, key]
    is: secret
    reason: Webhook addresses, headers and variables carry credentials.
