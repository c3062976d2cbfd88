facts:
  - resource: [vault_database_*, vault_pki_secret_backend_issuer]
    path: ["*_statements", manual_chain]
    is: ordered
    reason: Statements run in turn, and a chain starts at its issuer.
  - resource: vault_*
    path:
      [
        "*policies",
        bound_*,
        token_bound_cidrs,
        "**.audit_non_hmac_*",
        "**.passthrough_request_headers",
        member_*_ids,
        "*key_usage",
        "*_sans",
        policy_arns,
        role_arns,
        jwt_supported_algs,
      ]
    is: unordered
    reason: Vault holds these as sets, and sorts some of them.
  - resource: vault_*
    path: "*policies"
    is: case_insensitive
    reason: Vault stores policy names in lower case.
  - resource:
      [vault_policy, vault_ldap_auth_backend_group, vault_ldap_auth_backend_user, vault_github_team, vault_github_user]
    path: [name, groupname, username, team, user]
    is: case_insensitive
    reason: Vault stores these names in lower case.
  - resource: vault_pki_secret_backend_role
    path: [key_usage, ext_key_usage]
    is: case_insensitive
    reason: Vault ignores case in the names of key usages.
  - resource: vault_*auth_backend*
    path: [token_type, tune.token_type]
    is: default
    values: [default, default-service]
    reason: Vault reports its default token type.
  - resource: [vault_*auth_backend, vault_mount]
    path: [tune.default_lease_ttl, tune.max_lease_ttl]
    is: default
    values: [768h]
    reason: A mount inherits the system's lease time of 32 days.
  - resource: [vault_*auth_backend, vault_mount]
    path: "**.listing_visibility"
    is: default
    values: [hidden]
    reason: A mount is hidden from the sign-in page by default.
  - resource:
      [
        vault_*_backend,
        vault_*_backend_config,
        vault_*_backend_client,
        vault_database_secret_backend_connection,
        vault_database_secrets_mount,
      ]
    path: [bindpass, secret_key, client_secret, oidc_client_secret, credentials, token_reviewer_jwt, "*.password"]
    is: not_returned
    reason: Vault never returns the credentials that it was given.
  - resource: [vault_generic_secret, vault_kv_secret, vault_kv_secret_v2]
    path: [data_json.*, data.*]
    is: exact
    reason: Programs read a secret's bytes as they are.
  - resource: [vault_identity_group, vault_identity_entity]
    path: [policies, member_entity_ids, member_group_ids]
    is: shared
    with:
      [
        vault_identity_group_policies,
        vault_identity_entity_policies,
        vault_identity_group_member_entity_ids,
        vault_identity_group_member_group_ids,
      ]
    reason: The inline list removes what standalone resources add.
  - resource: vault_*
    path: ""
    is: protected
    reason: Vault governs access to secrets.
  - resource: [vault_generic_*, vault_kv_secret*]
    path: [data, data_json, write_data*]
    is: secret
    reason: It is the content of a secret.
