{{- $pods := .Values.taskPods | default dict -}}
{{- $role := list . "worker" -}}
{{- if $pods.enabled }}
{{- $namespace := $pods.namespace | default .Release.Namespace }}
{{- /* Releases of one name, in different namespaces, may share that of their tasks. */}}
{{- $name := printf "%s:%s-task-pods" .Release.Namespace .Release.Name }}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name | quote }}
  namespace: {{ $namespace | quote }}
  {{- include "zonda.metadata" (list $role dict) | nindent 2 }}
rules:
  - { apiGroups: [""], resources: [pods], verbs: [create, get, list, delete] }
  - { apiGroups: [""], resources: [pods/log], verbs: [get] }
  - { apiGroups: [""], resources: [pods/exec], verbs: [create, get] }
  - { apiGroups: [""], resources: [secrets], verbs: [create] }
  - { apiGroups: [""], resources: [events], verbs: [list] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name | quote }}
  namespace: {{ $namespace | quote }}
  {{- include "zonda.metadata" (list $role dict) | nindent 2 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name | quote }} }
subjects:
  - kind: ServiceAccount
    name: {{ include "zonda.account" $role | quote }}
    namespace: {{ .Release.Namespace | quote }}
{{- end }}
{{- if $pods.queues }}
{{- if not $pods.enabled }}{{ fail "taskPods.queues needs taskPods.enabled." }}{{ end }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-task-pod
  {{- include "zonda.metadata" (list $role dict) | nindent 2 }}
data:
  pod.yaml: | {{- include "zonda.taskPod" . | nindent 4 }}
{{- end }}
