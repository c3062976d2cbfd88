facts:
  - resource:
      [
        digitalocean_firewall,
        digitalocean_database_firewall,
        digitalocean_loadbalancer,
        digitalocean_project,
        digitalocean_kubernetes_*,
      ]
    path: ["*bound_rule", "*bound_rule.*", rule, forwarding_rule, droplet_ids, resources, "**.taint"]
    is: unordered
    reason: Every entry applies, wherever it stands.
  - resource: digitalocean_app
    path: [spec.**.env, spec.domain, spec.**.alert]
    is: unordered
    reason: These go by name.
  - resource: digitalocean_firewall
    path: "*bound_rule.port_range"
    is: synonyms
    values: [all, "0", 1-65535]
    reason: All three mean every port.
  - resource: digitalocean_app
    path: spec.**.env.value
    is: rewritten
    desired: ^(?!EV\[)
    live: '^EV\[1:'
    reason: App Platform returns a secret in encrypted form.
  - resource: [digitalocean_kubernetes_cluster, digitalocean_kubernetes_node_pool]
    path: [node_count, node_pool.node_count]
    is: autoscaled
    when: ["**.auto_scale"]
    min: ["**.min_nodes"]
    max: ["**.max_nodes"]
    reason: The cluster autoscaler moves the node count.
  - resource: digitalocean_kubernetes_cluster
    path: version
    is: auto_upgraded
    when: [auto_upgrade]
    reason: DigitalOcean applies patch releases in the maintenance window.
  - resource: digitalocean_kubernetes_*
    path: "**.tags"
    is: server_added
    live: ^k8s(:|$)
    reason: DigitalOcean tags the clusters and nodes that it manages.
  - resource: digitalocean_project
    path: resources
    is: shared
    with: [digitalocean_project_resources]
    reason: The inline list removes what standalone resources assign.
  - resource: digitalocean_spaces_bucket_object
    path: [key, content]
    is: exact
    reason: An object's key and content are taken byte for byte.
