facts:
  - resource: newrelic_one_dashboard*
    path: [page, json.pages, "**.nrql_query", "**.nrqlQueries"]
    is: ordered
    reason: Pages and queries are shown in this order.
  - resource: newrelic_*
    path:
      [
        term,
        tag,
        tag.values,
        locations_*,
        "**.channel_ids",
        entities,
        property,
        destination,
        issues_filter.predicate,
        "**.predicate.values",
      ]
    is: unordered
    reason: New Relic holds these as sets.
  - resource: [newrelic_entity_tags, newrelic_synthetics_*, newrelic_notification_*]
    path: [tag, property]
    is: identity
    keys: [key]
    reason: An element is known by its key.
  - resource: [newrelic_nrql_alert_condition, newrelic_alert_condition]
    path: ["**.operator", "**.threshold_occurrences", "**.time_function", aggregation_method, fill_option, type]
    is: case_insensitive
    reason: The API returns its options in a case of its own.
  - resource: newrelic_one_dashboard_json
    path: [json.guid, json.pages.guid, json.pages.widgets.id]
    is: server_added
    reason: New Relic gives pages and widgets their ids.
  - resource: newrelic_alert_condition
    path: condition_scope
    is: not_returned
    reason: The API leaves the scope out for conditions that do not use one.
  - resource: [newrelic_alert_channel, newrelic_notification_destination, newrelic_synthetics_secure_credential]
    path:
      [
        config.api_key,
        config.auth_password,
        config.key,
        config.service_key,
        auth_basic.password,
        auth_token.token,
        value,
      ]
    is: not_returned
    reason: The API never returns this secret.
  - resource: [newrelic_alert_channel, newrelic_synthetics_secure_credential]
    path: [config.url, config.key, config.headers*, value]
    is: secret
    reason: Webhook addresses and credentials are secret.
