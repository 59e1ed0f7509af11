{{- range $component := list "server" "worker" }}
{{- $role := list $ $component }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $.Release.Name }}-{{ $component }}
  {{- include "zonda.metadata" (list $role dict) | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "zonda.selector" $role | nindent 6 }}
{{- end }}
