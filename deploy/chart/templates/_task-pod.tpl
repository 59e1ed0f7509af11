{{/* Takes $, and gives the template of a task's own pod. It has none of the workers' settings. */}}
{{- define "zonda.taskPod" -}}
{{- $role := list . "taskPods" }}
{{- $env := list (include "zonda.nodeEnv" . | fromYaml) }}
{{- $values := include "zonda.podValues" $role | fromJson -}}
apiVersion: v1
kind: Pod
metadata: {{- include "zonda.podMetadata" $role | nindent 2 }}
spec:
  {{- include "zonda.pod" (list $role list) | nindent 2 }}
  automountServiceAccountToken: false
  {{- with .Values.taskPods.serviceAccountName }}
  serviceAccountName: {{ . | quote }}
  {{- end }}
  containers:
    - name: base
      {{- include "zonda.container" (dict "role" $role "env" $env "mounts" list "values" $values) | nindent 6 }}
{{- end }}
