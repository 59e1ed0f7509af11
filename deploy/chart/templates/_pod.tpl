{{/* Each takes (list $ "server") or (list $ "worker"). */}}

{{- define "zonda.labels" -}}
app.kubernetes.io/name: zonda
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "zonda.pod" -}}
automountServiceAccountToken: false
# A Service named zonda-… would otherwise add ZONDA_* variables that are no settings.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000
  seccompProfile: { type: RuntimeDefault }
topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- include "zonda.labels" . | nindent 8 }}
{{- end }}

{{- define "zonda.container" -}}
{{- $values := (first .).Values -}}
image: {{ required "Set image to one built from deploy/Dockerfile." $values.image | quote }}
ports: [{ name: http, containerPort: 4280 }]
env:
  - { name: HOME, value: /tmp }
  {{- range $name, $value := $values.env }}
  - { name: {{ $name | quote }}, value: {{ $value | quote }} }
  {{- end }}
envFrom:
  - secretRef: { name: {{ required "Set settingsSecret to the name of a Secret." $values.settingsSecret | quote }} }
  {{- if and (eq (last .) "server") $values.server.adminSecret }}
  - secretRef: { name: {{ $values.server.adminSecret | quote }} }
  {{- end }}
# A migration may take minutes.
startupProbe:
  httpGet: { path: /health/live, port: http }
  periodSeconds: 2
  failureThreshold: 300
# Patient, since restarting a worker costs its tasks an attempt.
livenessProbe:
  httpGet: { path: /health/live, port: http }
  timeoutSeconds: 10
  failureThreshold: 6
# A server with a problem stays in its Service while it can serve the page, which tells of the problem.
readinessProbe:
  httpGet: { path: /health/{{ eq (last .) "server" | ternary "serving" "ready" }}, port: http }
  timeoutSeconds: 5
resources: {{- toYaml (index $values (last .)).resources | nindent 2 }}
securityContext: {{- include "zonda.confined" . | nindent 2 }}
{{- end }}

{{- define "zonda.confined" -}}
allowPrivilegeEscalation: false
readOnlyRootFilesystem: true
capabilities: { drop: [ALL] }
{{- end }}
