{{- if .Values.networkPolicy.enabled }}
{{- /* Who may call whom. Anybody may call the gateway's public port. Outgoing calls are not limited. */}}
{{- $callers := dict "mysql" (list) "redis" (list) }}
{{- range $name, $service := .Values.services }}
  {{- $_ := set $callers $name $service.callers }}
  {{- range $server := list "mysql" "redis" }}
    {{- if get $service $server }}{{ $_ := set $callers $server (append (get $callers $server) $name) }}{{ end }}
  {{- end }}
{{- end }}
{{- range $name, $allowed := $callers }}
{{- $it := list $ $name }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "stampede.metadata" $it | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "stampede.labels" $it | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: {{ include "stampede.port" $it }}}]
      {{- if ne $name "gateway" }}
      from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: stampede, app.kubernetes.io/instance: {{ quote $.Release.Name }}}
            matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: {{ toJson $allowed }}}]
      {{- end }}
    {{- if and $.Values.networkPolicy.monitoringNamespace (hasKey $.Values.services $name) }}
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: {{ quote $.Values.networkPolicy.monitoringNamespace }}}
    {{- end }}
{{- end }}
{{- end }}
