{{- if not .Values.existingSecret }}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace (include "stampede.secret" .)).data | default dict }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "stampede.metadata" (list . "keys") | nindent 2 }}
  # The data in the volumes outlives an uninstall, and is of no use without these.
  annotations: {helm.sh/resource-policy: keep}
data:
  {{- range list "auth.jwt-private-key" "order.merchant-private-key" "pay-sandbox.sandbox-private-key" }}
  {{- /* A certificate's key has 2048 bits. That of genPrivateKey has 4096, and signs several times more slowly. */}}
  {{ . }}: {{ get $kept . | default ((genCA "key" 1).Key | b64enc) }}
  {{- end }}
  {{- $passwords := list "admin-password" "demo-password" "auth.service-credential" "order.api-v3-key" "mysql.root-password" "redis.password" }}
  {{- range $name, $service := .Values.services }}
    {{- if $service.mysql }}{{ $passwords = append $passwords (print $name ".mysql-password") }}{{ end }}
    {{- if $service.redis }}{{ $passwords = append $passwords (print $name ".redis-password") }}{{ end }}
  {{- end }}
  {{- range $passwords }}
  {{ . }}: {{ get $kept . | default (randAlphaNum 32 | b64enc) }}
  {{- end }}
{{- end }}
