facts:
  - resource: [docker_container, docker_service]
    path: [healthcheck.test, "**.healthcheck.test", "**.dns_config.search"]
    is: ordered
    reason: Commands are positional, and domains are searched in turn.
  - resource: [docker_container, docker_service]
    path: [ports, "**.endpoint_spec.ports", env, "**.mounts", volumes, networks_advanced, host]
    is: unordered
    reason: Docker holds these as sets.
  - resource: docker_container
    path: network_mode
    is: synonyms
    values: [default, bridge]
    reason: The default network is the bridge.
  - resource: docker_container
    path: [network_mode, log_driver]
    is: default
    values: [bridge, default, json-file]
    reason: The daemon fills in its default.
  - resource: docker_container
    path: image
    is: rewritten
    desired: ^(?!sha256:)
    live: "^sha256:"
    reason: Docker resolves an image's name to its id.
    fix: Use the image_id attribute of a docker_image resource.
  - resource: [docker_container, docker_config, docker_secret]
    path: [env, upload.content, data]
    is: exact
    reason: Programs read these bytes as they are.
  - resource: docker_container
    path: [ports, capabilities, network_mode, pid_mode, devices]
    is: protected
    reason: It governs what the container may do and who can reach it.
