{{- range $component := list "server" "worker" }}
{{- $role := list $ $component }}
{{- if include "zonda.makesAccount" $role }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "zonda.account" $role | quote }}
  {{- include "zonda.metadata" (list $role ((get $.Values $component).serviceAccount).annotations) | nindent 2 }}
automountServiceAccountToken: false
{{- end }}
{{- end }}
