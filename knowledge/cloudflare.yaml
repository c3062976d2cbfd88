facts:
  - resource: cloudflare_load_balancer
    path: [default_pools, default_pool_ids, "*_pools.pool_ids", region_pools.*, pop_pools.*, country_pools.*]
    is: ordered
    reason: Pools are listed in failover order.
  - resource: [cloudflare_*tunnel_config, cloudflare_zero_trust_tunnel_cloudflared_config]
    path: [config.ingress, config.ingress_rule]
    is: ordered
    reason: A request takes the first ingress rule that matches.
  - resource: cloudflare_*access_application
    path: policies
    is: ordered
    reason: Policies are tried in the order given.
  - resource: [cloudflare_*access_policy, cloudflare_*access_group, cloudflare_*access_application]
    path:
      [
        include,
        exclude,
        require,
        include.*,
        exclude.*,
        require.*,
        policies.include,
        policies.exclude,
        policies.require,
        self_hosted_domains,
        destinations,
      ]
    is: unordered
    reason: Access joins these conditions as a set, and reorders them.
  - resource: cloudflare_ruleset
    path:
      [
        "**.action_parameters.products",
        "**.action_parameters.phases",
        "**.action_parameters.rulesets",
        "**.overrides.rules",
        "**.overrides.categories",
        "**.ratelimit.characteristics",
        "**.action_parameters.headers",
      ]
    is: unordered
    reason: These go by name or id, and the API reorders them.
  - resource: [cloudflare_api_token, cloudflare_account_token, cloudflare_account_member]
    path: [policies, policy, "*.permission_groups", "*.resource_groups", condition.request_ip.*]
    is: unordered
    reason: The API returns grants in an order of its own.
  - resource:
      [
        cloudflare_list,
        cloudflare_teams_list,
        cloudflare_zero_trust_list,
        cloudflare_load_balancer_pool,
        cloudflare_load_balancer_monitor,
        cloudflare_healthcheck,
        cloudflare_certificate_pack,
        cloudflare_origin_ca_certificate,
        cloudflare_notification_policy,
        cloudflare_managed_*,
      ]
    path:
      [
        item,
        items,
        origins,
        check_regions,
        header,
        hosts,
        hostnames,
        filters.*,
        mechanisms.*,
        "*_integration",
        managed_*_headers,
      ]
    is: unordered
    reason: The API holds these as sets.
  - resource: [cloudflare_worker_script, cloudflare_workers_script, cloudflare_worker_version]
    path: [bindings, "*_binding", compatibility_flags]
    is: unordered
    reason: Bindings and flags go by name.
  - resource:
      [cloudflare_worker_script, cloudflare_workers_script, cloudflare_worker_version, cloudflare_load_balancer_pool]
    path: [bindings, "*_binding", origins]
    is: identity
    keys: [name]
    reason: An element is known by its name.
  - resource: [cloudflare_*access_policy, cloudflare_*access_group, cloudflare_*access_application]
    path: ["**.certificate", "**.any_valid_service_token"]
    is: presence_matters
    reason: The empty object is a condition in itself.
  - resource:
      [
        cloudflare_dns_record,
        cloudflare_*tunnel_config,
        cloudflare_zero_trust_tunnel_cloudflared_config,
        cloudflare_zero_trust_gateway_policy,
        cloudflare_teams_rule,
      ]
    path: [settings, "**.origin_request", config.warp_routing, rule_settings]
    is: optional_block
    reason: The API reports this block with everything off when it was never set.
  - resource: cloudflare_ruleset
    path: [rules.id, rules.ref, rules.version, rules.last_updated, rules.action_parameters.version]
    is: server_added
    reason: Cloudflare gives each rule an id and a version.
  - resource: [cloudflare_dns_record, cloudflare_record]
    path: [meta, metadata, proxiable, "*_modified_on"]
    is: server_added
    reason: Cloudflare keeps this bookkeeping on a record.
  - resource: [cloudflare_dns_record, cloudflare_record]
    path: ttl
    is: default
    values: [1]
    reason: A TTL of 1 means automatic, which is the default.
  - resource: cloudflare_ruleset
    path: [rules.enabled, rules.logging.enabled]
    is: default
    values: [true]
    reason: Rules are on, and skips are logged, by default.
  - resource: [cloudflare_*access_application, cloudflare_*access_policy]
    path: session_duration
    is: default
    values: [24h]
    reason: A session lasts a day by default.
  - resource: [cloudflare_dns_record, cloudflare_record]
    path: name
    is: rewritten
    desired: ^@$
    live: ^[\w-]+(\.[\w-]+)+$
    reason: Cloudflare writes the zone's apex out in full.
    fix: Write the record's full name.
  - resource:
      [
        cloudflare_worker_script,
        cloudflare_workers_script,
        cloudflare_*access_identity_provider,
        cloudflare_tunnel,
        cloudflare_zero_trust_tunnel_cloudflared,
        cloudflare_logpush_job,
        cloudflare_custom_ssl,
      ]
    path: [secret_text_binding.text, config.client_secret, secret, tunnel_secret, ownership_challenge, private_key]
    is: not_returned
    reason: The API never returns this secret.
  - resource: [cloudflare_dns_record, cloudflare_record, cloudflare_zone, cloudflare_custom_hostname]
    path: [name, zone]
    is: case_insensitive
    reason: DNS names ignore case.
  - resource: [cloudflare_workers_kv, cloudflare_worker_script, cloudflare_workers_script, cloudflare_snippet*]
    path: [value, content, bindings.text, plain_text_binding.text]
    is: exact
    reason: Workers read these bytes as they are.
  - resource: cloudflare_list
    path: [item, items]
    is: shared
    with: [cloudflare_list_item]
    reason: Inline items remove those that standalone resources add.
  - resource:
      [
        cloudflare_access_*,
        cloudflare_zero_trust_*,
        cloudflare_teams_*,
        cloudflare_ruleset,
        cloudflare_*_token,
        cloudflare_zone_lockdown,
        cloudflare_zone_dnssec,
        cloudflare_rate_limit,
        cloudflare_bot_management,
        cloudflare_logpush_job,
        cloudflare_authenticated_origin_pulls*,
      ]
    path: ""
    is: protected
    reason: The resource governs access, exposure or logging.
  - resource: [cloudflare_dns_record, cloudflare_record, cloudflare_load_balancer]
    path: proxied
    is: protected
    reason: Without the proxy, the origin's address is public.
  - resource:
      [cloudflare_logpush_job, cloudflare_notification_policy_webhooks, cloudflare_api_token, cloudflare_account_token]
    path: [destination_conf, url, value]
    is: secret
    reason: It holds a token, or an address with one in it.
