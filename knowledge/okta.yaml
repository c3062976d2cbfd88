facts:
  - resource: okta_*
    path:
      [
        users,
        "*_included",
        "*_excluded",
        "*_include",
        "*_exclude",
        group_assignments,
        network_includes,
        network_excludes,
        gateways,
        proxies,
        "*_locations",
        platform_include,
        client_whitelist,
      ]
    is: unordered
    reason: Okta holds these as sets.
  - resource: okta_app_group_assignments
    path: group
    is: unordered
    reason: Each assignment has a priority field that decides its rank.
  - resource: okta_app_group_assignments
    path: group
    is: identity
    keys: [id]
    reason: An assignment is known by its group.
  - resource: [okta_app_saml, okta_*_schema_property]
    path: [acs_endpoints, enum, one_of, array_enum, array_one_of]
    is: ordered
    reason: Endpoints go by index, and choices are shown in this order.
  - resource: okta_user
    path: login
    is: case_insensitive
    reason: Okta ignores case in logins.
  - resource: [okta_user, okta_idp_*]
    path: [password, password_hash, recovery_answer, client_secret]
    is: not_returned
    reason: Okta never returns this secret.
  - resource: okta_*
    path: ""
    is: protected
    reason: Okta governs who can sign in and what they may do.
  - resource: [okta_event_hook, okta_inline_hook]
    path: [auth.value, headers.value]
    is: secret
    reason: Hook headers carry credentials.
