{{/* Most of these take (list $ "component"). */}}

{{- define "stampede.name" -}}
{{ (first .).Release.Name | trunc 40 | trimSuffix "-" }}-{{ last . }}
{{- end }}

{{- define "stampede.labels" -}}
app.kubernetes.io/name: stampede
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "stampede.metadata" -}}
name: {{ include "stampede.name" . }}
labels: {{- include "stampede.labels" . | nindent 2 }}
{{- end }}

{{- define "stampede.port" -}}
{{- $values := (first .).Values }}
{{- $others := dict "mysql" 3306 "redis" 6379 "management" (add $values.firstPort 7) }}
{{- if hasKey $others (last .) }}
  {{- get $others (last .) }}
{{- else }}
  {{- $missing := printf "services.%s has no portOffset. In place of --reuse-values, use --reset-then-reuse-values." (last .) }}
  {{- add $values.firstPort (required $missing (get (get $values.services (last .)) "portOffset")) }}
{{- end }}
{{- end }}

{{- define "stampede.url" -}}
http://{{ include "stampede.name" . }}:{{ include "stampede.port" . }}
{{- end }}

{{- define "stampede.secret" -}}
{{ .Values.existingSecret | default (include "stampede.name" (list . "keys")) }}
{{- end }}

{{/* "true" or "false": what the values say, else what the release was installed as. It takes $. */}}
{{- define "stampede.demo" -}}
{{- $map := include "stampede.name" (list . "mode") }}
{{- $before := dig "data" "demo" "" (lookup "v1" "ConfigMap" .Release.Namespace $map) }}
{{- $demo := ternary $before (toString .Values.demo) (kindIs "invalid" .Values.demo) }}
{{- if not (has $demo (list "true" "false")) }}
  {{- fail "Say once what this shop is, for life: --set demo=false for a real shop, or --set demo=true for a demo." }}
{{- else if and $before (ne $demo $before) }}
  {{- fail (printf "This shop was installed with demo=%s, and stays so. For the other kind, install a new release with data of its own. If its services refuse demo=%s, delete the ConfigMap %s and upgrade again." $before $before $map) }}
{{- end }}
{{- $demo }}
{{- end }}

{{/* The services that run, each with its settings. It takes $. */}}
{{- define "stampede.services" -}}
{{- range $name, $own := .Values.services }}
{{- if or (not $own.demoOnly) (eq (include "stampede.demo" $) "true") }}
{{ $name }}: {{ mergeOverwrite (deepCopy $.Values.defaults) $own | toJson }}
{{- end }}
{{- end }}
{{- end }}

{{/* What all pods share. It takes (list $ USER-ID). */}}
{{- define "stampede.pod" -}}
automountServiceAccountToken: false
# Kubernetes would set variables such as STAMPEDE_MYSQL_PORT, which the shop reads as its settings.
enableServiceLinks: false
imagePullSecrets: {{ toJson (first .).Values.images.pullSecrets }}
securityContext:
  runAsNonRoot: true
  runAsUser: {{ last . }}
  runAsGroup: {{ last . }}
  fsGroup: {{ last . }}
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{/* What all containers share. It takes (list $ IMAGE). */}}
{{- define "stampede.container" -}}
image: {{ get (first .).Values.images (last .) | quote }}
imagePullPolicy: {{ (first .).Values.images.pullPolicy }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* Only the first container sees all the keys. It leaves the component's own in /secrets. */}}
{{- define "stampede.secretsForPod" -}}
initContainers:
  - name: secrets
    {{- include "stampede.container" (list (first .) "app") | nindent 4 }}
    command: [pod-secrets, /keys, {{ last . }}, /secrets]
    resources: {requests: {cpu: 10m, memory: 16Mi}, limits: {memory: 64Mi}}
    volumeMounts:
      - {name: keys, mountPath: /keys, readOnly: true}
      - {name: secrets, mountPath: /secrets}
      - {name: draft, mountPath: /tmp}
volumes:
  - {name: keys, secret: {secretName: {{ include "stampede.secret" (first .) }} }}
  - {name: secrets, emptyDir: {medium: Memory}}
  - {name: draft, emptyDir: {medium: Memory}}
  - {name: tmp, emptyDir: {}}
{{- end }}

{{/* It takes (list $ "admin") or (list $ "demo"). */}}
{{- define "stampede.password" -}}
- name: STAMPEDE_{{ upper (last .) }}_PASSWORD
  valueFrom: {secretKeyRef: {name: {{ include "stampede.secret" (first .) }}, key: {{ last . }}-password}}
{{- end }}
