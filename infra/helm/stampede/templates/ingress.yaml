{{- with .Values.ingress }}
{{- if .enabled }}
{{- $gateway := list $ "gateway" }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "stampede.metadata" $gateway | nindent 2 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls: [{hosts: [{{ quote .host }}], secretName: {{ quote .tlsSecret }}}]
  {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: {{ include "stampede.name" $gateway }}, port: {name: http}}
{{- end }}
{{- end }}
