{{/* The pod spec of a server or a worker. Takes (list role ownVolumes). */}}
{{- define "zonda.processPod" -}}
{{- $role := first . -}}
{{ include "zonda.pod" . }}
{{- with include "zonda.account" $role }}
serviceAccountName: {{ . | quote }}
{{- end }}
topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- include "zonda.selector" $role | nindent 8 }}
{{- end }}

{{/* The container of a server or a worker. Takes a dict of role, env (a map) and mounts. */}}
{{- define "zonda.process" -}}
{{- $root := first .role }}
{{- $values := $root.Values }}
{{- $isServer := eq (last .role) "server" }}
{{- $env := include "zonda.nodeEnv" $root | fromYaml }}
{{- if ($values.ingress).enabled }}
  {{- $_ := set $env "ZONDA_PUBLIC_URL" (printf "https://%s" (required "Set ingress.host." $values.ingress.host)) }}
{{- end }}
{{- $pod := include "zonda.podValues" .role | fromJson -}}
image: {{ required "Set image to one built from deploy/Dockerfile." $values.image | quote }}
{{ include "zonda.container" (dict "role" .role "env" (list $env .env $values.env) "mounts" .mounts "values" $pod) }}
ports: [{ name: http, containerPort: 4280 }]
envFrom:
  - secretRef: { name: {{ required "Set settingsSecret to the name of a Secret." $values.settingsSecret | quote }} }
  {{- if and $isServer $values.server.adminSecret }}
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
  httpGet: { path: /health/{{ $isServer | ternary "serving" "ready" }}, port: http }
  timeoutSeconds: 5
{{- end }}
