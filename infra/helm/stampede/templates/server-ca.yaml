# A file, because a cloud's bundle can be larger than the 128 KiB that a variable may have.
apiVersion: v1
kind: ConfigMap
metadata: {{- include "stampede.metadata" (list . "server-ca") | nindent 2 }}
data:
  ca.pem: {{ quote .Values.serverCa }}
