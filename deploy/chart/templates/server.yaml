{{- $role := list . "server" -}}
{{- $git := .Values.gitSync -}}
{{- /* Under /app, so that the DAGs find the image's npm packages. */ -}}
{{- $mounts := list (dict "name" "git" "mountPath" "/app/git" "readOnly" true) -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-server
  {{- include "zonda.metadata" (list $role dict) | nindent 2 }}
spec:
  replicas: {{ .Values.server.replicas }}
  selector:
    matchLabels: {{- include "zonda.selector" $role | nindent 6 }}
  template:
    metadata: {{- include "zonda.podMetadata" $role | nindent 6 }}
    spec:
      {{- include "zonda.processPod" (list $role (list (dict "name" "git" "emptyDir" dict))) | nindent 6 }}
      automountServiceAccountToken: false
      {{- if $git.enabled }}
      initContainers:
        # So that the folder is there when the server starts.
        - name: git-clone
          {{- include "zonda.gitSync" (list $role (dict "GITSYNC_ONE_TIME" "true")) | nindent 10 }}
      {{- end }}
      containers:
        - name: server
          {{- include "zonda.process" (dict "role" $role "env" dict "mounts" $mounts) | nindent 10 }}
          args:
            - server
            - --host=0.0.0.0
            - --port=4280
            {{- if $git.enabled }}
            - {{ printf "--dags=/app/git/current/%s" $git.folder | quote }}
            {{- end }}
        {{- if $git.enabled }}
        - name: git-sync
          {{- include "zonda.gitSync" (list $role dict) | nindent 10 }}
        {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
  {{- include "zonda.metadata" (list $role (.Values.service).annotations) | nindent 2 }}
spec:
  type: {{ (.Values.service).type | default "ClusterIP" }}
  selector: {{- include "zonda.selector" $role | nindent 4 }}
  ports: [{ name: http, port: 4280, targetPort: http }]
