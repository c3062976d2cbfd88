facts:
  # Order
  - resource: [azurerm_*virtual_machine, azurerm_firewall_policy, azurerm_hpc_cache]
    path: [network_interface_ids, dns.servers]
    is: ordered
    reason: The first interface or server is the primary one.
  - resource: [azurerm_*_app, azurerm_*_app_slot, azurerm_app_service, azurerm_app_service_slot]
    path: site_config.default_documents
    is: ordered
    reason: The first document that exists is served.
  - resource: [azurerm_application_gateway, azurerm_storage_account*]
    path: [url_path_map.path_rule, "**.cors_rule"]
    is: ordered
    reason: The first rule that matches wins.
  - resource: azurerm_cosmosdb_*
    path: [partition_key_paths, "**.composite_index.index", index.keys]
    is: ordered
    reason: The order of paths defines the key.
  - resource: [azurerm_*firewall_policy, azurerm_cdn_*]
    path: "**.transforms"
    is: ordered
    reason: Transforms are applied one after another.
  - resource: [azurerm_network_security_group, azurerm_route_table]
    path: [security_rule, route]
    is: unordered
    reason: Rules go by their priority field, and routes by the longest prefix.
  - resource:
      [
        azurerm_network_security_rule,
        azurerm_network_security_group,
        azurerm_firewall*,
        azurerm_network_manager_*,
        azurerm_ip_group,
      ]
    path: ["**.source_*", "**.destination_*", "**.protocols", "**.target_fqdns", "**.fqdn_tags", "**.web_categories"]
    is: unordered
    reason: A rule matches any one of the listed values.
  - resource:
      [
        azurerm_firewall_policy_rule_collection_group,
        azurerm_web_application_firewall_policy,
        azurerm_*frontdoor_firewall_policy,
      ]
    path:
      [
        "*_rule_collection",
        network_rule_collection.rule,
        custom_rules,
        custom_rule,
        "**.match_values",
        "**.exclusion",
        "**.rule_group_override",
        "**.rule_group_override.rule",
        "**.override",
        "**.override.rule",
      ]
    is: unordered
    reason: Priority fields decide the order, and rules of one collection share one action.
  - resource: azurerm_application_gateway
    path:
      [
        backend_*,
        frontend_*,
        http_listener,
        probe,
        trusted_*,
        request_routing_rule,
        redirect_configuration,
        ssl_certificate,
        rewrite_rule_set,
        rewrite_rule_set.rewrite_rule,
        url_path_map,
        "**.status_code",
        "**.host_names",
        "**.disabled_protocols",
      ]
    is: unordered
    reason: These go by name, or by their priority field.
  - resource: [azurerm_frontdoor, azurerm_cdn_frontdoor_*]
    path:
      [
        routing_rule,
        backend_pool*,
        backend_pool.backend,
        frontend_endpoint,
        "**.patterns_to_match",
        "**.*_protocols",
        "**.content_types_to_compress",
        cdn_frontdoor_*_ids,
        "**.match_values",
      ]
    is: unordered
    reason: Front Door picks the most specific match, and reorders these lists.
  - resource:
      [
        azurerm_*_app,
        azurerm_*_app_slot,
        azurerm_app_service,
        azurerm_app_service_slot,
        azurerm_function_app_flex_consumption,
        azurerm_logic_app_standard,
      ]
    path: [site_config.*ip_restriction, "**.x_azure_fdid", "**.x_forwarded_*", sticky_settings.*, connection_string]
    is: unordered
    reason: Restrictions go by their priority field, and the rest by name.
  - resource:
      [
        azurerm_key_vault,
        azurerm_key_vault_access_policy,
        azurerm_key_vault_key,
        azurerm_key_vault_certificate,
        azurerm_role_definition,
      ]
    path: [access_policy, "**.*_permissions", key_opts, "**.*key_usage", permissions.*, assignable_scopes]
    is: unordered
    reason: Permissions and usages are sets.
  - resource: [azurerm_monitor_*, azurerm_consumption_budget_*, azurerm_application_insights_*web_test]
    path:
      [
        enabled_log,
        log,
        metric,
        enabled_metric,
        "*_receiver",
        action,
        "**.dimension",
        "**.values",
        "**.action_groups",
        "**.days",
        "**.streams",
        "**.facility_names",
        "**.log_levels",
        "**.counter_specifiers",
        profile.rule,
        notification,
        "**.contact_*",
        geo_locations,
      ]
    is: unordered
    reason: Azure Monitor holds these as sets.
  - resource:
      [
        azurerm_storage_management_policy,
        azurerm_cosmosdb_account,
        azurerm_eventhub_namespace,
        azurerm_container_registry,
        azurerm_servicebus_namespace,
        azurerm_cognitive_account,
      ]
    path: [rule, "**.prefix_match", geo_location, capabilities, "**.ip_rule", "**.virtual_network_rule"]
    is: unordered
    reason: Every entry applies, and locations go by their failover priority.
  - resource: azurerm_*
    path:
      [
        "**.ip_rules",
        "**.identity_ids",
        zones,
        "**.address_space",
        "**.address_prefixes",
        service_endpoints,
        "**.service_delegation.actions",
        "**.admin_group_object_ids",
        "**.node_taints",
        "**.exposed_headers",
        not_scopes,
        included_event_types,
        geo_mappings,
        "**.route_table_ids",
        private_dns_zone_group.private_dns_zone_ids,
      ]
    is: unordered
    reason: Azure holds these as sets.
  - resource: [azurerm_api_management*, azurerm_mssql_managed_instance_start_stop_schedule]
    path:
      [
        response,
        "**.representation",
        "**.example",
        "**.header",
        "**.query_parameter",
        template_parameter,
        hostname_configuration.*,
        schedule,
      ]
    is: unordered
    reason: These go by name, status or day, and Azure reorders them.
  - resource:
      [
        azurerm_dns_*,
        azurerm_private_dns_*,
        azurerm_container_app,
        azurerm_container_app_job,
        azurerm_cosmosdb_sql_container,
      ]
    path: [record, records, secret, "**.env", "**.included_path", "**.excluded_path"]
    is: unordered
    reason: These go by name, and Azure does not keep their order.
  - resource: azurerm_*policy_definition
    path:
      [
        policy_rule.**.allOf,
        policy_rule.**.anyOf,
        policy_rule.**.in,
        policy_rule.**.notIn,
        policy_rule.**.roleDefinitionIds,
      ]
    is: unordered
    reason: Joined conditions and their values are sets.
  - resource:
      [
        azurerm_network_security_group,
        azurerm_route_table,
        azurerm_virtual_network,
        azurerm_application_gateway,
        azurerm_firewall_policy_rule_collection_group,
        azurerm_container_app,
        azurerm_frontdoor,
      ]
    path:
      [
        security_rule,
        route,
        subnet,
        backend_*,
        http_listener,
        probe,
        request_routing_rule,
        "*_rule_collection",
        "*_rule_collection.rule",
        secret,
        "**.env",
        routing_rule,
      ]
    is: identity
    keys: [name]
    reason: An element is known by its name.
  - resource: azurerm_key_vault
    path: access_policy
    is: identity
    keys: [object_id]
    reason: A policy is known by whom it is for.

  # Blocks and defaults
  - resource: [azurerm_*virtual_machine*, azurerm_kubernetes_cluster, azurerm_storage_account]
    path:
      [boot_diagnostics, static_website, "**.*delete_retention_policy", workload_autoscaler_profile, monitor_metrics]
    is: presence_matters
    reason: The block turns a feature on, even when it is empty.
  - resource: azurerm_monitor_diagnostic_setting
    path: [log, metric, "**.retention_policy"]
    is: optional_block
    reason: Azure lists every category, with those not asked for turned off.
  - resource: azurerm_monitor_diagnostic_setting
    path: metric.category
    is: default
    values: [AllMetrics, Transaction, Capacity, Basic, Requests, SLI, InstanceAndAppAdvanced, WorkloadManagement]
    reason: Azure lists these metric categories even when they are off.
  - resource:
      [azurerm_*_app, azurerm_*_app_slot, azurerm_app_service, azurerm_app_service_slot, azurerm_*virtual_machine*]
    path: [auth_settings, site_config.cors, additional_capabilities]
    is: optional_block
    reason: Azure reports this block with everything off when it was never set.
  - resource: [azurerm_kubernetes_cluster, azurerm_kubernetes_cluster_node_pool]
    path: "**.upgrade_settings.max_surge"
    is: default
    values: [10%]
    reason: AKS surges by a tenth of the pool by default.
  - resource: [azurerm_kubernetes_cluster, azurerm_kubernetes_cluster_node_pool]
    path: "**.upgrade_settings"
    is: optional_block
    reason: AKS fills in this block with its defaults.
  - resource: azurerm_monitor_diagnostic_setting
    path: log_analytics_destination_type
    is: default
    values: [AzureDiagnostics]
    reason: Logs go to the shared table unless dedicated ones are chosen.
  - resource: [azurerm_*_app, azurerm_*_app_slot]
    path: site_config.*ip_restriction_default_action
    is: default
    values: [Allow]
    reason: Traffic that no rule matches is allowed by default.
  - resource: [azurerm_container_app, azurerm_container_app_job]
    path: workload_profile_name
    is: default
    values: [Consumption]
    reason: An app runs on the consumption profile by default.
  - resource: [azurerm_cosmosdb_sql_container, azurerm_cosmosdb_gremlin_graph]
    path: ["**.excluded_path.path", "**.excluded_paths"]
    is: default
    values: ['/"_etag"/?']
    reason: Cosmos DB always leaves its etag out of the index.

  # What servers add and own
  - resource: azurerm_*
    path:
      [
        'tags["hidden-link*"]',
        'tags["hidden-related*"]',
        'tags["__SYSTEM__*"]',
        'tags["aks-managed-*"]',
        'tags["k8s-azure-*"]',
        'tags["ms-resource-usage"]',
      ]
    is: server_added
    reason: Azure tags resources to link them to the services that use them.
  - resource: azurerm_cosmosdb_account
    path: [tags.defaultExperience, 'tags["hidden-cosmos-*"]', 'tags["hidden-workload-type"]']
    is: server_added
    reason: The portal keeps its own notes in these tags.
  - resource: [azurerm_*function_app*, azurerm_logic_app_standard]
    path:
      [
        app_settings.WEBSITE_CONTENTSHARE,
        app_settings.WEBSITE_CONTENTAZUREFILECONNECTIONSTRING,
        app_settings.MACHINEKEY_DecryptionKey,
        app_settings.WEBSITE_ENABLE_SYNC_UPDATE_SITE,
      ]
    is: server_added
    reason: The Functions host writes this setting itself.
  - resource:
      [
        azurerm_*policy_definition,
        azurerm_*policy_set_definition,
        azurerm_*policy_assignment,
        azurerm_*policy_exemption,
      ]
    path:
      [
        metadata.createdBy,
        metadata.createdOn,
        metadata.updatedBy,
        metadata.updatedOn,
        metadata.assignedBy,
        metadata.parameterScopes,
      ]
    is: server_added
    reason: Azure Policy records who made each version.
  - resource: azurerm_kubernetes_cluster_node_pool
    path: [node_taints, 'node_labels["kubernetes.azure.com/scalesetpriority"]']
    is: server_added
    live: ^(kubernetes\.azure\.com/scalesetpriority=spot:NoSchedule|spot)$
    reason: AKS marks the nodes of a spot pool.
    fix: Add the spot taint and label to the code.
  - resource: azurerm_route_table
    path: route
    is: server_added
    live: ^aks-[a-z0-9]+-\d{8}-(vmss)?[0-9a-z]+(_{2,}\d+)?$
    reason: AKS with kubenet adds a route for each node.
  - resource: azurerm_network_security_group
    path: security_rule
    is: server_added
    live: Microsoft\.Databricks-workspaces_UseOnly_
    reason: Databricks adds the rules that its delegated subnets need.
  - resource: azurerm_subnet
    path: delegation.service_delegation.actions
    is: server_added
    reason: Azure sets the actions that the delegated service needs.
  - resource: azurerm_container_app_environment
    path: infrastructure_resource_group_name
    is: server_added
    live: ^ME_
    reason: Azure names the environment's own resource group.
  - resource: azurerm_*policy_set_definition
    path: policy_definition_reference.reference_id
    is: server_added
    live: ^\d+$
    reason: Azure numbers a reference that has no id.
  - resource: [azurerm_*postgresql_flexible_server, azurerm_*mysql_flexible_server]
    path: [zone, high_availability.standby_availability_zone]
    is: server_added
    reason: Azure picks the zones when the code names none.
  - resource:
      [
        azurerm_*virtual_machine*,
        azurerm_*_server,
        azurerm_mssql_managed_instance,
        azurerm_application_gateway,
        azurerm_container_group,
      ]
    path:
      [
        admin_password,
        administrator_login_password,
        administrator_password,
        protected_settings,
        ssl_certificate.data,
        ssl_certificate.password,
        container.secure_environment_variables,
      ]
    is: not_returned
    reason: Azure never returns this secret.
  - resource: [azurerm_role_assignment, azurerm_pim_*_role_assignment]
    path: role_definition_id
    is: rewritten
    desired: ^/providers/Microsoft\.Authorization/roleDefinitions/(?<same>.+)
    live: ^/subscriptions/[^/]+/providers/Microsoft\.Authorization/roleDefinitions/(?<same>.+)
    reason: Azure puts the subscription in front of a built-in role's id.
    fix: Use role_definition_name, or the id with its subscription.

  # Spelling
  - resource:
      [
        azurerm_key_vault_secret,
        azurerm_app_configuration_key,
        azurerm_storage_blob,
        azurerm_automation_variable_string,
        azurerm_api_management_named_value,
      ]
    path: [value, source_content]
    is: exact
    reason: Programs read the stored bytes as they are.
  - resource: [azurerm_storage_management_policy, azurerm_application_gateway, azurerm_lb_probe]
    path: ["**.prefix_match", probe.path, "**.path_rule.paths", request_path]
    is: exact
    reason: In a path or prefix, a slash or a capital changes what matches.
  - resource: azurerm_*
    path:
      [
        id,
        "**.*_id",
        "**.*_ids",
        scope,
        scopes,
        not_scopes,
        assignable_scopes,
        "**.*resource_group_name",
        "**.*resource_group",
        "**.*location",
        "**.locations",
      ]
    is: case_insensitive
    reason: Azure ignores case in resource ids and locations, and does not keep it.
  - resource: azurerm_*
    path:
      [
        "**.sku",
        "**.sku_name",
        "**.sku.name",
        "**.sku.tier",
        "**.vm_size",
        size,
        "**.storage_account_type",
        os_type,
        role_definition_name,
        "**.*_permissions",
        "**.category",
        "**.category_group",
        "**.metric_namespace",
      ]
    is: case_insensitive
    reason: Azure ignores case in the names of its own options.
  - resource:
      [
        azurerm_resource_group,
        azurerm_dns_*,
        azurerm_private_dns_*,
        azurerm_network_security_*,
        azurerm_role_definition,
      ]
    path: [name, zone_name, "**.access", "**.direction", "**.*_address_prefix", permissions.*actions]
    is: case_insensitive
    reason: Azure ignores case in these names.

  # Counts and versions
  - resource: [azurerm_kubernetes_cluster, azurerm_kubernetes_cluster_node_pool]
    path: [node_count, default_node_pool.node_count]
    is: autoscaled
    when: ["**.auto_scaling_enabled", "**.enable_auto_scaling"]
    min: ["**.min_count"]
    max: ["**.max_count"]
    reason: The cluster autoscaler moves the node count.
    fix: Leave node_count out while autoscaling is on.
  - resource: [azurerm_*virtual_machine_scale_set, azurerm_service_plan, azurerm_app_service_plan]
    path: [instances, worker_count, sku.capacity]
    is: autoscaled
    with: [azurerm_monitor_autoscale_setting]
    min: [profile.capacity.minimum]
    max: [profile.capacity.maximum]
    reason: An autoscale setting moves the instance count.
  - resource: azurerm_eventhub_namespace
    path: capacity
    is: autoscaled
    when: [auto_inflate_enabled]
    max: [maximum_throughput_units]
    reason: Auto-inflate raises the throughput units.
  - resource: [azurerm_postgresql_flexible_server, azurerm_postgresql_server, azurerm_mysql_flexible_server]
    path: [storage_mb, storage.size_gb]
    is: autoscaled
    when: ["**.auto_grow_enabled"]
    reason: Azure grows the storage as it fills.
  - resource: azurerm_kusto_cluster
    path: sku.capacity
    is: autoscaled
    when: [optimized_auto_scale]
    min: [optimized_auto_scale.minimum_instances]
    max: [optimized_auto_scale.maximum_instances]
    reason: Optimized autoscale moves the instance count.
  - resource: azurerm_kubernetes_cluster
    path: [kubernetes_version, default_node_pool.orchestrator_version]
    is: auto_upgraded
    when: [automatic_upgrade_channel, automatic_channel_upgrade]
    reason: AKS upgrades the cluster along its channel.
    fix: Leave the version out, or give only its major and minor parts.
  - resource: [azurerm_virtual_machine_extension, azurerm_virtual_machine_scale_set_extension]
    path: type_handler_version
    is: auto_upgraded
    when: [auto_upgrade_minor_version, automatic_upgrade_enabled]
    reason: Azure installs new minor versions of the extension.

  # Attributes that two resources write
  - resource: azurerm_network_security_group
    path: security_rule
    is: shared
    with: [azurerm_network_security_rule]
    reason: Inline rules remove the rules that standalone resources add.
    fix: Move the inline rules into azurerm_network_security_rule resources.
  - resource: azurerm_route_table
    path: route
    is: shared
    with: [azurerm_route]
    reason: Inline routes remove the routes that standalone resources add.
  - resource: azurerm_virtual_network
    path: [subnet, dns_servers]
    is: shared
    with: [azurerm_subnet, azurerm_virtual_network_dns_servers]
    reason: The inline list removes what standalone resources add.
  - resource: azurerm_key_vault
    path: access_policy
    is: shared
    with: [azurerm_key_vault_access_policy]
    reason: Inline policies remove those that standalone resources add.
  - resource: azurerm_storage_account
    path: [network_rules, customer_managed_key]
    is: shared
    with: [azurerm_storage_account_network_rules, azurerm_storage_account_customer_managed_key]
    reason: The inline block and a standalone resource write the same setting.
  - resource: [azurerm_*_web_app, azurerm_*_function_app]
    path: virtual_network_subnet_id
    is: shared
    with: [azurerm_app_service_virtual_network_swift_connection]
    reason: The attribute and a standalone connection write the same setting.
  - resource: [azurerm_*virtual_machine_scale_set, azurerm_iothub]
    path: [extension, endpoint, route]
    is: shared
    with:
      [
        azurerm_virtual_machine_scale_set_extension,
        azurerm_iothub_route,
        azurerm_iothub_endpoint_eventhub,
        azurerm_iothub_endpoint_storage_container,
      ]
    reason: The inline list removes what standalone resources add.

  # Protection and secrets
  - resource:
      [
        azurerm_network_security_*,
        azurerm_key_vault*,
        azurerm_management_lock,
        azurerm_*policy_assignment,
        azurerm_*policy_exemption,
        azurerm_monitor_diagnostic_setting,
        azurerm_security_center_*,
        azurerm_storage_account_network_rules,
        azurerm_*authorization_rule,
        azurerm_federated_identity_credential,
        azurerm_virtual_network_peering,
        azurerm_route,
      ]
    path: ""
    is: protected
    reason: The resource governs access, exposure, audit or deletion.
  - resource: azurerm_*
    path:
      [
        "**.network_rule*",
        "**.*ip_restriction*",
        shared_access_key_enabled,
        local_auth*,
        local_account_disabled,
        "**.auth_settings*",
        "**.ftps_state",
        private_cluster_enabled,
        "**.soft_delete*",
        identity,
        admin_ssh_key,
      ]
    is: protected
    reason: It governs access, exposure or recovery.
  - resource: azurerm_*
    path:
      [
        'tags["hidden-link*conn-string"]',
        'tags["hidden-link*instrumentation-key"]',
        "**.*instrumentation_key",
        app_settings.*INSTRUMENTATIONKEY,
        app_settings.AzureWebJobs*Storage,
        app_settings.*CONNECTIONSTRING,
        "**.sas_url",
        "**.storage_account_url",
        webhook_receiver.service_uri,
        "**.callback_url",
      ]
    is: secret
    reason: It holds a key, or an address with a key in it.
