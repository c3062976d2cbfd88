facts:
  - resource: auth0_trigger_actions
    path: actions
    is: ordered
    reason: Actions run in the order in which they are bound.
  - resource: auth0_*
    path:
      [
        callbacks,
        enabled_clients,
        enabled_connections,
        dependencies,
        secrets,
        "**.domain_aliases",
        "**.non_persistent_attrs",
        filters,
        "**.shields",
      ]
    is: unordered
    reason: Auth0 holds these as sets.
  - resource: [auth0_action, auth0_user, auth0_email_provider]
    path: [secrets.value, password, credentials]
    is: not_returned
    reason: Auth0 never returns this secret.
  - resource: [auth0_action, auth0_rule, auth0_hook]
    path: [code, script]
    is: exact
    reason: Auth0 runs these bytes as they are.
  - resource: auth0_connection_clients
    path: enabled_clients
    is: shared
    with: [auth0_connection_client]
    same: [connection_id]
    reason: It sets all clients, and removes those that other resources add.
  - resource:
      [
        auth0_client*,
        auth0_connection*,
        auth0_resource_server*,
        auth0_guardian,
        auth0_tenant,
        auth0_action,
        auth0_trigger_*,
        auth0_log_stream,
      ]
    path: ""
    is: protected
    reason: The resource governs who can sign in and what they may do.
