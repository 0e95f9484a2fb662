{{- range $name, $service := include "stampede.services" . | fromYaml }}
{{- $it := list $ $name }}
{{- $port := include "stampede.port" $it }}
{{- $health := include "stampede.port" (list $ (eq $name "gateway" | ternary "management" $name)) }}
{{- $scales := gt (int $service.maxReplicas) (int $service.replicas) }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "stampede.metadata" $it | nindent 2 }}
spec:
  {{- if not $scales }}
  replicas: {{ $service.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {{- include "stampede.labels" $it | nindent 6 }}
  template:
    metadata:
      labels: {{- include "stampede.labels" $it | nindent 8 }}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/path: /actuator/prometheus
        prometheus.io/port: {{ quote $health }}
        # A service reads the CA at its start, so a new one must replace the pods.
        checksum/server-ca: {{ sha256sum $.Values.serverCa | quote }}
    spec:
      {{- include "stampede.pod" (list $ 10001) | nindent 6 }}
      {{- include "stampede.secretsForPod" $it | nindent 6 }}
        - {name: server-ca, configMap: {name: {{ include "stampede.name" (list $ "server-ca") }} }}
      terminationGracePeriodSeconds: 80
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "stampede.labels" $it | nindent 14 }}
      containers:
        - name: {{ $name }}
          {{- include "stampede.container" (list $ "app") | nindent 10 }}
          command: [run-jar, /apps/{{ $name }}/{{ $name }}.jar]
          env: {{- include "stampede.environment" (list $ $service $name) | trim | nindent 12 }}
          {{- with $service.settingsSecret }}
          envFrom: [{secretRef: {name: {{ quote . }} }}]
          {{- end }}
          ports: [{name: http, containerPort: {{ $port }}}]
          resources: {{ toJson $service.resources }}
          volumeMounts:
            - {name: secrets, mountPath: /secrets, readOnly: true}
            - {name: server-ca, mountPath: /server-ca, readOnly: true}
            - {name: tmp, mountPath: /tmp}
          # A start includes the migrations.
          startupProbe: {httpGet: {path: /actuator/health/readiness, port: {{ $health }} }, periodSeconds: 3, failureThreshold: 200}
          readinessProbe: {httpGet: {path: /actuator/health/readiness, port: {{ $health }} }, periodSeconds: 5, timeoutSeconds: 5}
          livenessProbe: {httpGet: {path: /actuator/health/liveness, port: {{ $health }} }, timeoutSeconds: 10, failureThreshold: 6}
          # Callers find a pod in DNS, and CoreDNS may give its address for 30 s more.
          lifecycle:
            preStop: {sleep: {seconds: 35}}
---
apiVersion: v1
kind: Service
metadata: {{- include "stampede.metadata" $it | nindent 2 }}
spec:
  {{- if ne $name "gateway" }}
  # Headless: callers get each pod's address, take turns between them, and try the next if one fails.
  clusterIP: None
  {{- else if ne $.Values.serviceType "ClusterIP" }}
  type: {{ $.Values.serviceType }}
  # The default hides each visitor's address, so that all of them would share one rate limit.
  externalTrafficPolicy: Local
  {{- end }}
  selector: {{- include "stampede.labels" $it | nindent 4 }}
  ports: [{name: http, port: {{ $port }}}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "stampede.metadata" $it | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "stampede.labels" $it | nindent 6 }}
{{- if $scales }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "stampede.metadata" $it | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "stampede.name" $it }}}
  minReplicas: {{ $service.replicas }}
  maxReplicas: {{ $service.maxReplicas }}
  metrics:
    - type: Resource
      resource: {name: cpu, target: {type: Utilization, averageUtilization: {{ $service.targetCpuPercent }} }}
{{- end }}
{{- end }}
