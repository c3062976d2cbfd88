facts:
  # Typed resources name a list in the singular; manifests use the API's plural.
  - resource: kubernetes_*
    path:
      ["**.env", "**.env_from", "**.ip_families", "**.cluster_ips", "**.mount_options", "**.pod_failure_policy.rule"]
    is: ordered
    reason: A later entry can refer to or override an earlier one.
  - resource: kubernetes_manifest
    path: ["*.spec.http", "*.spec.configPatches", "**.relabelings", "**.metricRelabelings"]
    is: ordered
    reason: The first route that matches wins, and patches run in turn.
  - resource:
      [
        kubernetes_role,
        kubernetes_role_v1,
        kubernetes_cluster_role,
        kubernetes_cluster_role_v1,
        kubernetes_*role_binding,
        kubernetes_*role_binding_v1,
      ]
    path: [rule, rule.*, subject]
    is: unordered
    reason: RBAC grants add up, wherever they stand.
  - resource: [kubernetes_network_policy, kubernetes_network_policy_v1]
    path: [spec.ingress, spec.egress, spec.*.from, spec.*.to, spec.*.ports, spec.policy_types, "**.except"]
    is: unordered
    reason: Network policy rules add up, wherever they stand.
  - resource: kubernetes_*
    path:
      [
        "**.toleration",
        "**.tolerations",
        "**.volume",
        "**.volumes",
        "**.volume_mount",
        "**.volumeMounts",
        "**.port",
        "**.ports",
        "**.image_pull_secret*",
        "**.match_expressions",
        "**.match_expressions.values",
        "**.node_selector_term*",
        "**.capabilities.*",
        "**.access_modes",
        "**.finalizers",
        "**.verbs",
        "**.apiGroups",
        "**.load_balancer_source_ranges",
        "**.external_ips",
      ]
    is: unordered
    reason: Kubernetes treats the list as a set.
  - resource:
      [
        kubernetes_horizontal_pod_autoscaler*,
        kubernetes_node_taint,
        kubernetes_service_account*,
        kubernetes_*webhook_configuration*,
      ]
    path: [spec.metric, spec.behavior.*.policy, taint, secret, webhook.rule, webhook.rule.*]
    is: unordered
    reason: Every entry applies, wherever it stands.
  - resource: kubernetes_*
    path:
      [
        "**.container",
        "**.containers",
        "**.init_container",
        "**.initContainers",
        "**.env",
        "**.volume",
        "**.volumes",
        webhook,
      ]
    is: identity
    keys: [name]
    reason: An element is known by its name.
  - resource: kubernetes_*
    path: ["**.volume_mount", "**.volumeMounts"]
    is: identity
    keys: [mount_path]
    reason: A mount is known by its path.
  - resource: kubernetes_*
    path: ["**.toleration", "**.tolerations", "**.from", "**.to", "**.downward_api"]
    is: presence_matters
    reason: An empty entry matches everything, or picks a kind of volume.
  - resource: kubernetes_*
    path: ["**.security_context", "**.resources", "**.affinity", "**.lifecycle", "**.dns_config"]
    is: optional_block
    reason: The API server treats an empty block and no block alike.

  # What controllers add
  - resource: kubernetes_*
    path:
      [
        '**.annotations["autopilot.gke.io/*"]',
        '**.annotations["cloud.google.com/neg-status"]',
        '**.annotations["ingress.kubernetes.io/backends"]',
        '**.annotations["ingress.kubernetes.io/*forwarding-rule"]',
        '**.annotations["ingress.kubernetes.io/*target-proxy"]',
        '**.annotations["ingress.kubernetes.io/url-map"]',
        '**.annotations["ingress.kubernetes.io/ssl-cert"]',
        '**.annotations["service.kubernetes.io/*forwarding-rule"]',
        '**.annotations["service.kubernetes.io/firewall-rule*"]',
        '**.annotations["service.kubernetes.io/healthcheck"]',
        '**.annotations["service.kubernetes.io/backend-service"]',
        '**.annotations["metallb.*/ip-allocated-from-pool"]',
        '**.annotations["kubernetes.digitalocean.com/load-balancer-id"]',
      ]
    is: server_added
    reason: The cloud's controllers record what they have set up.
  - resource: kubernetes_*
    path:
      [
        '**.annotations["pv.kubernetes.io/*"]',
        '**.annotations["volume.kubernetes.io/*"]',
        '**.annotations["volume.beta.kubernetes.io/storage-provisioner"]',
        '**.annotations["deprecated.daemonset.template.generation"]',
        '**.annotations["autoscaling.alpha.kubernetes.io/conditions"]',
        '**.annotations["autoscaling.alpha.kubernetes.io/current-metrics"]',
        '**.annotations["control-plane.alpha.kubernetes.io/leader"]',
        '**.annotations["kubernetes.io/service-account.uid"]',
        '**.labels["kubernetes.io/legacy-token-last-used"]',
        '**.labels["batch.kubernetes.io/*"]',
        '**.labels["controller-uid"]',
        '**.labels["job-name"]',
        '**.labels["pod-template-hash"]',
      ]
    is: server_added
    reason: Kubernetes' own controllers keep their bookkeeping here.
  - resource: kubernetes_*
    path:
      [
        '**.annotations["meta.helm.sh/*"]',
        '**.annotations["argocd.argoproj.io/tracking-id"]',
        '**.annotations["openshift.io/sa.scc.*"]',
        '**.annotations["openshift.io/internal-registry-pull-secret-ref"]',
        '**.labels["olm.operatorgroup.uid/*"]',
        '**.labels["kustomize.toolkit.fluxcd.io/name*"]',
        '**.labels["*.tree.hnc.x-k8s.io/depth"]',
      ]
    is: server_added
    reason: Add-ons mark the objects that they track.
  - resource: kubernetes_*
    path: '**.template.metadata.annotations["kubectl.kubernetes.io/restartedAt"]'
    is: server_added
    reason: A rolling restart leaves its time here and changes no setting.
  - resource: [kubernetes_service, kubernetes_service_v1]
    path: 'metadata.annotations["cloud.google.com/neg"]'
    is: server_added
    live: '^(\{"ingress": ?true\}|true)$'
    reason: GKE turns on container-native load balancing for new services.
  - resource: kubernetes_manifest
    path:
      [
        object.status,
        object.metadata.uid,
        object.metadata.managedFields,
        object.metadata.finalizers,
        object.spec.clusterIP,
        object.spec.clusterIPs,
        "**.caBundle",
      ]
    is: server_added
    reason: The API server and controllers fill this in.
  - resource: [kubernetes_*webhook_configuration*, kubernetes_api_service*]
    path: "**.ca_bundle"
    is: server_added
    reason: A certificate controller injects the bundle.
  - resource: [kubernetes_*service_account, kubernetes_*service_account_v1]
    path: [secret, image_pull_secret]
    is: server_added
    live: '-(token|dockercfg)-[a-z0-9]{5}\b'
    reason: The cluster attaches the account's generated secrets.
  - resource: [kubernetes_pod, kubernetes_pod_v1]
    path: [spec.volume, spec.*container.volume_mount]
    is: server_added
    live: '\b(kube-api-access-[a-z0-9]{5}|default-token-[a-z0-9]{5}|aws-iam-token)\b'
    reason: Admission mounts the service account's token in every pod.
  - resource: [kubernetes_pod, kubernetes_pod_v1]
    path: spec.toleration
    is: server_added
    live: ^node\.kubernetes\.io/(not-ready|unreachable)$
    reason: Admission lets every pod ride out a short node outage.
  - resource: kubernetes_*
    path: ["**.toleration", "**.tolerations"]
    is: server_added
    live: ^amd64$
    reason: GKE Autopilot adds a toleration for its default architecture.

  # Defaults
  - resource: kubernetes_*
    path: ["**.port.protocol", "**.ports.protocol"]
    is: default
    values: [TCP]
    reason: Ports are TCP unless they say otherwise.
  - resource: kubernetes_*
    path: ["**.termination_message_path", "**.termination_message_policy", "**.scheduler_name", "**.dns_policy"]
    is: default
    values: [/dev/termination-log, File, default-scheduler, ClusterFirst]
    reason: The API server writes out this default.
  - resource: kubernetes_*
    path:
      [
        "**.http_get.scheme",
        "**.field_ref.api_version",
        "**.session_affinity",
        "**.volume_mode",
        "**.internal_traffic_policy",
        "**.mount_propagation",
      ]
    is: default
    values: [HTTP, v1, None, Filesystem, Cluster]
    reason: The API server writes out this default.
  - resource: kubernetes_*
    path: "**.*_probe.period_seconds"
    is: default
    values: [10]
    reason: A probe runs every 10 seconds by default.
  - resource: kubernetes_*
    path: ["**.*_probe.success_threshold", "**.*_probe.timeout_seconds"]
    is: default
    values: [1]
    reason: The API server uses 1 when nothing is set.
  - resource: kubernetes_*
    path: "**.*_probe.failure_threshold"
    is: default
    values: [3]
    reason: A probe fails after 3 tries by default.
  - resource: kubernetes_*
    path: "**.progress_deadline_seconds"
    is: default
    values: [600]
    reason: A rollout gets 600 seconds by default.
  - resource: kubernetes_*
    path: ["**.rolling_update.max_surge", "**.rolling_update.max_unavailable"]
    is: default
    values: [25%]
    reason: A rollout replaces a quarter of the pods at a time by default.
  - resource: kubernetes_*
    path: "**.default_mode"
    is: default
    values: [420, "0644"]
    reason: Mounted files are readable by all by default.
  - resource: kubernetes_*
    path: "**.security_context.allow_privilege_escalation"
    is: default
    values: [true]
    reason: A process may gain privileges unless this is false.
  - resource: kubernetes_*
    path: ["**.security_context.run_as_user", "**.security_context.run_as_group"]
    is: default
    values: [null]
    reason: With nothing set the image picks the user, while 0 is root.

  # Values
  - resource: [kubernetes_config_map*, kubernetes_secret*]
    path: [data, binary_data]
    is: exact
    reason: Pods read these bytes as they are.
  - resource: kubernetes_manifest
    path: ["*.data", "*.stringData", "*.binaryData"]
    is: exact
    reason: Pods read these bytes as they are.
  - resource: kubernetes_*
    path: ["**.http.path.path", "**.http.paths.path", "**.http_get.path", "**.sub_path", "**.match_labels"]
    is: exact
    reason: Paths and selectors are matched byte for byte.
  - resource:
      [
        kubernetes_deployment,
        kubernetes_deployment_v1,
        kubernetes_stateful_set,
        kubernetes_stateful_set_v1,
        kubernetes_replication_controller*,
      ]
    path: spec.replicas
    is: autoscaled
    with:
      [
        kubernetes_horizontal_pod_autoscaler,
        kubernetes_horizontal_pod_autoscaler_v1,
        kubernetes_horizontal_pod_autoscaler_v2,
        kubernetes_horizontal_pod_autoscaler_v2beta2,
      ]
    min: [spec.min_replicas]
    max: [spec.max_replicas]
    reason: A horizontal pod autoscaler moves the replica count.
    fix: Leave replicas out, so that the autoscaler alone sets it.
  - resource: [kubernetes_namespace*, kubernetes_service*, kubernetes_deployment*, kubernetes_config_map*]
    path: [metadata.labels, metadata.annotations]
    is: shared
    with: [kubernetes_labels, kubernetes_annotations]
    reason: The resource removes the keys that a standalone resource adds.
  - resource:
      [
        kubernetes_*role*,
        kubernetes_*webhook_configuration*,
        kubernetes_validating_admission_policy*,
        kubernetes_pod_security_policy*,
        kubernetes_service_account*,
      ]
    path: ""
    is: protected
    reason: The resource governs access or admission.
  - resource: kubernetes_*
    path:
      [
        '**.labels["pod-security.kubernetes.io/*"]',
        "**.host_network",
        "**.host_pid",
        "**.host_ipc",
        "**.host_path",
        "**.automount_service_account_token",
        '**.annotations["*role-arn"]',
        '**.annotations["*load-balancer-internal"]',
        '**.annotations["*scheme"]',
        '**.annotations["*source-range"]',
        '**.annotations["*auth-*"]',
      ]
    is: protected
    reason: It governs what a pod may do or who can reach it.
  - resource: [kubernetes_service, kubernetes_service_v1]
    path: [spec.type, spec.external_ips]
    is: protected
    reason: It decides whether the service is reachable from outside.
  - resource: [kubernetes_secret, kubernetes_secret_v1, kubernetes_secret_v1_data]
    path: [data, binary_data]
    is: secret
    reason: It is the content of a secret.
  - resource: kubernetes_*
    path: ["**.stringData", '**.annotations["kubectl.kubernetes.io/last-applied-configuration"]']
    is: secret
    reason: It can hold the content of a secret.
