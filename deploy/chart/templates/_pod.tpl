{{/* What every pod's spec has. Takes (list role ownVolumes). */}}
{{- define "zonda.pod" -}}
{{- $role := first . }}
{{- $pod := include "zonda.podValues" $role | fromJson }}
{{- $ca := (first $role).Values.privateCa | default dict -}}
# A Service named zonda-… would otherwise add ZONDA_* variables that are no settings.
enableServiceLinks: false
securityContext: {{ toJson $pod.podSecurityContext }}
{{- range $key := list "imagePullSecrets" "tolerations" "affinity" "priorityClassName" }}
{{- with get $pod $key }}
{{ $key }}: {{ toJson . }}
{{- end }}
{{- end }}
{{- with $pod.nodeSelector }}
nodeSelector: {{ include "zonda.texts" (list .) }}
{{- end }}
volumes:
  - { name: tmp, emptyDir: {} }
  {{- $items := list (dict "key" ($ca.key | default "ca.crt") "path" "ca.crt") | toJson }}
  {{- if and $ca.configMap $ca.secret }}
  {{- fail "Set privateCa.configMap or privateCa.secret, not both." }}
  {{- else if $ca.configMap }}
  - { name: private-ca, configMap: { name: {{ $ca.configMap | quote }}, items: {{ $items }} } }
  {{- else if $ca.secret }}
  - { name: private-ca, secret: { secretName: {{ $ca.secret | quote }}, items: {{ $items }} } }
  {{- end }}
  {{- range concat (last .) ($pod.extraVolumes | default list) }}
  - {{ toJson . }}
  {{- end }}
{{- end }}

{{/* What every container has. Takes a dict of role, env (a list of maps), mounts and values (as zonda.podValues gives). */}}
{{- define "zonda.container" -}}
{{- $ca := (first .role).Values.privateCa | default dict }}
{{- $hasCa := or $ca.configMap $ca.secret }}
{{- $env := include "zonda.texts" .env | fromJson }}
{{- range .values.extraEnv }}{{ $_ := unset $env .name }}{{ end -}}
securityContext: {{ toJson .values.securityContext }}
resources: {{ toJson (.values.resources | default dict) }}
{{- with .values.imagePullPolicy }}
imagePullPolicy: {{ . }}
{{- end }}
env:
  {{- range $name, $value := $env }}
  - { name: {{ toJson $name }}, value: {{ toJson $value }} }
  {{- end }}
  {{- range .values.extraEnv }}
  - {{ toJson . }}
  {{- end }}
volumeMounts:
  - { name: tmp, mountPath: /tmp }
  {{- if $hasCa }}
  - { name: private-ca, mountPath: /etc/zonda/ca, readOnly: true }
  {{- end }}
  {{- range concat .mounts (.values.extraVolumeMounts | default list) }}
  - {{ toJson . }}
  {{- end }}
{{- end }}

{{/* Takes $, and gives what Node has in every pod. */}}
{{- define "zonda.nodeEnv" -}}
HOME: /tmp
{{- if or (.Values.privateCa).configMap (.Values.privateCa).secret }}
NODE_EXTRA_CA_CERTS: /etc/zonda/ca/ca.crt
{{- end }}
{{- end }}
