{{- $name := include "stampede.name" (list . "mode") }}
{{- $ownMysql := not (empty (or .Values.mysql.url .Values.mysql.urlSecret)) }}
{{- $before := lookup "v1" "ConfigMap" .Release.Namespace $name }}
{{- if and (not $ownMysql) (eq (dig "data" "ownMysql" "" $before) "true") }}
  {{- fail (printf "This shop's data is in a MySQL of your own. Pass your values again. To leave that MySQL, delete the ConfigMap %s." $name) }}
{{- end }}
# The chart cannot read the mode that the services have stored in MySQL, so it keeps a copy here.
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "stampede.metadata" (list . "mode") | nindent 2 }}
  # The data outlives an uninstall.
  annotations: {helm.sh/resource-policy: keep}
data:
  demo: {{ include "stampede.demo" . | quote }}
  ownMysql: {{ $ownMysql | quote }}
