facts:
  - resource: oci_*
    path: '**.defined_tags["Oracle-Tags.Created*"]'
    is: server_added
    reason: Tag defaults record who created a resource, and when.
    fix: List the tags under ignore_defined_tags in the provider block.
  - resource: [oci_core_*security_list, oci_core_*route_table, oci_identity_policy]
    path: ["*gress_security_rules", route_rules, statements]
    is: unordered
    reason: Every entry applies, wherever it stands.
  - resource: oci_*
    path: ["**.availability_domain", "**.fault_domain"]
    is: case_insensitive
    reason: OCI ignores case in the names of its domains.
  - resource: oci_core_instance_pool
    path: size
    is: autoscaled
    with: [oci_autoscaling_auto_scaling_configuration]
    min: [policies.capacity.min]
    max: [policies.capacity.max]
    reason: An autoscaling configuration moves the pool's size.
  - resource: oci_objectstorage_object
    path: [object, content]
    is: exact
    reason: An object's name and content are taken byte for byte.
  - resource: [oci_identity_*, oci_core_*security_list]
    path: ""
    is: protected
    reason: The resource governs access or exposure.
