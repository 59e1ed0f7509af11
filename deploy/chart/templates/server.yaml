{{- $role := list . "server" -}}
{{- $git := .Values.gitSync -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-server
  labels: {{- include "zonda.labels" $role | nindent 4 }}
spec:
  replicas: {{ .Values.server.replicas }}
  selector:
    matchLabels: {{- include "zonda.labels" $role | nindent 6 }}
  template:
    metadata:
      labels: {{- include "zonda.labels" $role | nindent 8 }}
    spec:
      {{- include "zonda.pod" $role | nindent 6 }}
      volumes:
        - { name: tmp, emptyDir: {} }
        - { name: git, emptyDir: {} }
      {{- if $git.enabled }}
      initContainers:
        # So that the folder is there when the server starts.
        - name: git-clone
          {{- include "zonda.gitSync" $role | nindent 10 }}
          env: [{ name: GITSYNC_ONE_TIME, value: "true" }]
      {{- end }}
      containers:
        - name: server
          {{- include "zonda.container" $role | nindent 10 }}
          args:
            - server
            - --host=0.0.0.0
            - --port=4280
            {{- if $git.enabled }}
            - {{ printf "--dags=/app/git/current/%s" $git.folder | quote }}
            {{- end }}
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            # Under /app, so that the DAGs find the image's npm packages.
            - { name: git, mountPath: /app/git, readOnly: true }
        {{- if $git.enabled }}
        - name: git-sync
          {{- include "zonda.gitSync" $role | nindent 10 }}
        {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
  labels: {{- include "zonda.labels" $role | nindent 4 }}
spec:
  selector: {{- include "zonda.labels" $role | nindent 4 }}
  ports: [{ name: http, port: 4280, targetPort: http }]
