facts:
  - resource: google_*
    path: [effective_labels, terraform_labels]
    is: echo
    of: labels
    reason: It merges the resource's labels with default and server labels.
  - resource: google_*
    path: effective_annotations
    is: echo
    of: annotations
    reason: It merges the resource's annotations with the server's.
  - resource: google_pubsub_subscription
    path: [retry_policy, dead_letter_policy, push_config]
    is: optional_block
    reason: The API drops this block when nothing is set in it.
  - resource: [google_compute_backend_service, google_compute_region_backend_service]
    path: failover_policy
    is: optional_block
    reason: The API treats a block of default values and no block alike.
