facts:
  - resource: kubectl_manifest
    path: yaml_body_parsed
    is: echo
    of: yaml_body
    reason: It repeats the manifest with its secrets hidden.
  - resource: kubectl_manifest
    path: [ignore_fields, sensitive_fields]
    is: unordered
    reason: The fields are a set.
  - resource: kubectl_manifest
    path: [yaml_body.**.env, yaml_body.**.envFrom, yaml_body.spec.http]
    is: ordered
    reason: A later entry can refer to an earlier one, and the first route that matches wins.
  - resource: kubectl_manifest
    path: [yaml_body*.data, yaml_body*.stringData, yaml_body*.binaryData]
    is: exact
    reason: Pods read these bytes as they are.
