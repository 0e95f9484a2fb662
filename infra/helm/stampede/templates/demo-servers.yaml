{{- $servers := dict
  "mysql" (dict "folder" "/var/lib/mysql" "check" "mysql --execute 'DO 1'" "setting" "STAMPEDE_MYSQL_BUFFER_POOL")
  "redis" (dict "folder" "/data" "check" "shell ping | grep -q PONG" "setting" "STAMPEDE_REDIS_MAXMEMORY")
}}
{{- $redis := include "stampede.name" (list . "redis") }}
{{- if and (or .Values.redis.url .Values.redis.urlSecret) (lookup "apps/v1" "StatefulSet" .Release.Namespace $redis) }}
  {{- fail (printf "The chart's Redis may hold accepted tickets. Scale the gateway to 0, and wait until seckill's stampede_queue_length{queue=\"orders\"} is 0. Then delete the StatefulSet %s, upgrade again, and scale the gateway up." $redis) }}
{{- end }}
{{- range $name, $server := $servers }}
{{- $values := get $.Values $name }}
{{- $it := list $ $name }}
{{- if not (or $values.url $values.urlSecret) }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "stampede.metadata" $it | nindent 2 }}
spec:
  serviceName: {{ include "stampede.name" $it }}
  selector:
    matchLabels: {{- include "stampede.labels" $it | nindent 6 }}
  template:
    metadata:
      labels: {{- include "stampede.labels" $it | nindent 8 }}
    spec:
      {{- include "stampede.pod" (list $ 999) | nindent 6 }}
      {{- include "stampede.secretsForPod" $it | nindent 6 }}
      terminationGracePeriodSeconds: 60
      containers:
        - name: {{ $name }}
          {{- include "stampede.container" $it | nindent 10 }}
          env:
            - {name: STAMPEDE_OWN_MEMORY, value: {{ include "stampede.ownMemory" $values | quote }}}
            {{- range $variable, $value := pick $.Values.settings "STAMPEDE_CORES" "STAMPEDE_MEMORY" $server.setting }}
            {{- include "stampede.variable" (list $variable $value) | nindent 12 }}
            {{- end }}
          ports: [{containerPort: {{ include "stampede.port" $it }}}]
          resources: {{ toJson $values.resources }}
          volumeMounts:
            - {name: data, mountPath: {{ $server.folder }}}
            - {name: secrets, mountPath: /secrets, readOnly: true}
            - {name: tmp, mountPath: /tmp}
          readinessProbe: {exec: {command: [bash, -c, {{ quote $server.check }}]}, periodSeconds: 5, timeoutSeconds: 5}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $.Values.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources: {requests: {storage: {{ $values.storage }} }}
---
apiVersion: v1
kind: Service
metadata: {{- include "stampede.metadata" $it | nindent 2 }}
spec:
  selector: {{- include "stampede.labels" $it | nindent 4 }}
  ports: [{port: {{ include "stampede.port" $it }}}]
{{- end }}
{{- end }}
