facts:
  - resource: keycloak_realm_user_profile
    path: [attribute, group]
    is: ordered
    reason: Forms show attributes in this order.
  - resource: keycloak_realm_user_profile
    path: [attribute, group]
    is: identity
    keys: [name]
    reason: An element is known by its name.
  - resource: keycloak_*
    path:
      [
        "*_object_classes",
        mapped_group_attributes,
        required_actions,
        composite_roles,
        "**.supported_locales",
        events_listeners,
        "**.validator",
        "**.required_for_*",
        attribute.permissions.*,
        policies,
        resources,
      ]
    is: unordered
    reason: Keycloak returns these sets in an order of its own.
  - resource: [keycloak_user, keycloak_group_memberships]
    path: [username, members]
    is: case_insensitive
    reason: Keycloak stores user names in lower case.
  - resource: keycloak_user
    path: [attributes.LDAP_ID, attributes.LDAP_ENTRY_DN, attributes.createTimestamp, attributes.modifyTimestamp]
    is: server_added
    reason: User federation records where the user came from.
  - resource: [keycloak_openid_client, keycloak_saml_client]
    path: 'extra_config["client.secret.creation.time"]'
    is: server_added
    reason: Keycloak records when the secret was made.
  - resource: [keycloak_*identity_provider, keycloak_realm, keycloak_ldap_user_federation]
    path: [client_secret, smtp_server.auth.password, bind_credential]
    is: rewritten
    desired: .
    live: ^\*+$
    reason: Keycloak hides the secret.
  - resource: keycloak_user
    path: initial_password
    is: not_returned
    reason: It is used only when the user is created.
  - resource: keycloak_*
    path: ""
    is: protected
    reason: Keycloak governs who can sign in and what they may do.
