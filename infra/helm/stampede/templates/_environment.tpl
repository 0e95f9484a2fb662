{{/* A service's variables. It takes (list $ SETTINGS "service"). */}}
{{- define "stampede.environment" -}}
{{- $ := first . }}
{{- $name := last . }}
{{- $variables := dict
  "SERVER_ADDRESS" "0.0.0.0"
  "SERVER_PORT" (include "stampede.port" .)
  "STAMPEDE_SECRETS" "/secrets"
  "STAMPEDE_BIND" "0.0.0.0"
  "STAMPEDE_DEMO" (include "stampede.demo" $)
  "STAMPEDE_CORES" (index . 1).cores
  "STAMPEDE_OWN_MEMORY" (include "stampede.ownMemory" (index . 1))
  "STAMPEDE_SERVER_CA_FILE" (empty $.Values.serverCa | ternary "" "/server-ca/ca.pem")
}}
{{- range $server := list "mysql" "redis" }}
  {{- $prefix := print "STAMPEDE_" (upper $server) }}
  {{- $own := get $.Values $server }}
  {{- if $own.urlSecret }}
- {name: {{ $prefix }}_URL, valueFrom: {secretKeyRef: {name: {{ quote $own.urlSecret }}, key: url} } }
  {{- else if $own.url }}
    {{- $_ := set $variables (print $prefix "_URL") $own.url }}
  {{- else }}
    {{- $_ := set $variables (print $prefix "_HOST") (include "stampede.name" (list $ $server)) }}
    {{- $_ := set $variables (print $prefix "_PORT") (include "stampede.port" (list $ $server)) }}
  {{- end }}
{{- end }}
{{- range keys (omit $.Values.services "gateway") }}
  {{- $_ := set $variables (print "STAMPEDE_SERVICES_" (upper . | replace "-" "")) (include "stampede.url" (list $ .)) }}
{{- end }}
{{- if eq $name "gateway" }}
  {{- $_ := set $variables "MANAGEMENT_SERVER_ADDRESS" "0.0.0.0" }}
  {{- $_ := set $variables "MANAGEMENT_SERVER_PORT" (include "stampede.port" (list $ "management")) }}
  {{- $_ := set $variables "STAMPEDE_TRUSTED_PROXIES" (join "," $.Values.trustedProxies) }}
{{- else if eq $name "order" }}
  {{- $_ := set $variables "STAMPEDE_GATEWAY_URL" (include "stampede.url" (list $ "gateway")) }}
{{- end }}
{{- range $variable, $value := mergeOverwrite $variables $.Values.settings }}
{{ include "stampede.variable" (list $variable $value) }}
{{- end }}
{{- if eq $name "auth" }}
{{ include "stampede.password" (list $ "admin") }}
{{- if eq (include "stampede.demo" $) "true" }}
{{ include "stampede.password" (list $ "demo") }}
{{- end }}
{{- end }}
{{- end }}

{{/* It takes (list NAME VALUE). YAML reads a number as a float, which would be written as 1e+06. */}}
{{- define "stampede.variable" -}}
- {name: {{ first . }}, value: {{ ternary (toJson (last .)) (last .) (kindIs "float64" (last .)) | quote }}}
{{- end }}

{{/* Whether a pod has a memory limit. Without one, it shares the node's memory. It takes that pod's values. */}}
{{- define "stampede.ownMemory" -}}
{{ dig "limits" "memory" "" (.resources | default dict) | empty | not }}
{{- end }}
