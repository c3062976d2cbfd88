facts:
  - resource: [argocd_application, argocd_application_set]
    path: ["**.source", "**.value_files", "**.generator"]
    is: ordered
    reason: Later sources and value files override earlier ones.
  - resource: [argocd_application, argocd_application_set, argocd_project]
    path:
      [
        "**.sync_options",
        "**.helm.parameter",
        spec.destination,
        spec.source_repos,
        spec.*_resource_*list,
        spec.role,
        spec.role.policies,
      ]
    is: unordered
    reason: Argo CD holds these as sets.
  - resource: argocd_application
    path: status
    is: server_owned
    reason: Argo CD reports the application's state here.
  - resource: [argocd_repository, argocd_repository_credentials, argocd_cluster]
    path: [password, ssh_private_key, config.bearer_token, config.tls_client_config.key_data]
    is: not_returned
    reason: Argo CD never returns credentials.
  - resource: [argocd_project, argocd_project_token, argocd_account_token]
    path: ""
    is: protected
    reason: The resource governs what may be deployed, and by whom.
