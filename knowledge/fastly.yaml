facts:
  - resource: [fastly_service_*, fastly_tls_subscription]
    path:
      [
        backend,
        domain,
        domains,
        condition,
        header,
        gzip,
        gzip.*,
        snippet,
        dynamicsnippet,
        cache_setting,
        request_setting,
        response_object,
        healthcheck,
        director,
        director.backends,
        acl,
        dictionary,
        logging_*,
        entry,
      ]
    is: unordered
    reason: These go by name, or by their priority field.
  - resource: [fastly_service_vcl, fastly_service_v1, fastly_service_compute]
    path:
      [
        backend,
        domain,
        condition,
        header,
        gzip,
        snippet,
        dynamicsnippet,
        cache_setting,
        request_setting,
        response_object,
        healthcheck,
        director,
        vcl,
        logging_*,
      ]
    is: identity
    keys: [name]
    reason: An element is known by its name.
  - resource: fastly_service_*
    path: [response_object.content, items]
    is: exact
    reason: Fastly serves these bytes as they are.
  - resource: [fastly_service_acl_entries*, fastly_service_authorization, fastly_user, fastly_tls_*]
    path: ""
    is: protected
    reason: The resource governs access or encryption.
