{{- if (.Values.ingress).enabled }}
{{- $ingress := .Values.ingress }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ .Release.Name }}
  {{- include "zonda.metadata" (list (list . "server") $ingress.annotations) | nindent 2 }}
spec:
  {{- with $ingress.className }}
  ingressClassName: {{ . | quote }}
  {{- end }}
  {{- with $ingress.tlsSecret }}
  tls: [{ hosts: [{{ $ingress.host | quote }}], secretName: {{ . | quote }} }]
  {{- end }}
  rules:
    - host: {{ $ingress.host | quote }}
      http:
        paths:
          # The page, the API and its WebSockets.
          - path: /
            pathType: Prefix
            backend: { service: { name: {{ .Release.Name | quote }}, port: { name: http } } }
{{- end }}
