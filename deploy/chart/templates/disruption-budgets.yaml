{{- range $component := list "server" "worker" }}
{{- $role := list $ $component }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $.Release.Name }}-{{ $component }}
  labels: {{- include "zonda.labels" $role | nindent 4 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "zonda.labels" $role | nindent 6 }}
{{- end }}
