{{- define "zonda.restricted" -}}
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000
  seccompProfile: { type: RuntimeDefault }
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
{{- end }}

{{/* What a role's pods have, as JSON: the chart's own, then the values for every pod, then the role's. */}}
{{- define "zonda.podValues" -}}
{{- $shared := (first .).Values }}
{{- $own := get $shared (last .) | default dict }}
{{- if eq (last .) "taskPods" }}
  {{- $shared = omit $shared "extraEnv" "extraVolumes" "extraVolumeMounts" }}
{{- end }}
{{- $pod := include "zonda.restricted" . | fromYaml }}
{{- range $key := list "podLabels" "podAnnotations" "nodeSelector" "affinity" "podSecurityContext" "securityContext" }}
  {{- $map := get $pod $key | default dict }}
  {{- range list $shared $own }}
    {{- range $name, $value := get . $key | default dict }}
      {{- $_ := set $map $name $value }}
      {{- if kindIs "invalid" $value }}{{ $_ = unset $map $name }}{{ end }}
    {{- end }}
  {{- end }}
  {{- $_ := set $pod $key $map }}
{{- end }}
{{- range $key := list "imagePullSecrets" "tolerations" "extraEnv" "extraVolumes" "extraVolumeMounts" }}
  {{- $_ := set $pod $key (concat (get $shared $key | default list) (get $own $key | default list)) }}
{{- end }}
{{- range $key := list "imagePullPolicy" "priorityClassName" }}
  {{- $_ := set $pod $key (get $own $key | default (get $shared $key)) }}
{{- end }}
{{- toJson (set $pod "resources" $own.resources) }}
{{- end }}

{{/* "true" or nothing. The right to make pods never goes to the namespace's default account. */}}
{{- define "zonda.makesAccount" -}}
{{- $account := (get (first .).Values (last .)).serviceAccount | default dict }}
{{- $makesPods := and (eq (last .) "worker") ((first .).Values.taskPods).enabled }}
{{- if or $account.create (and (not $account.name) (or $makesPods $account.annotations)) }}true{{ end }}
{{- end }}

{{/* Its name, or nothing for the namespace's default. */}}
{{- define "zonda.account" -}}
{{- $name := ((get (first .).Values (last .)).serviceAccount).name }}
{{- if $name }}{{ $name }}{{ else if include "zonda.makesAccount" . }}{{ (first .).Release.Name }}-{{ last . }}{{ end }}
{{- end }}

{{/* Takes $, and gives those that workers take, as JSON. */}}
{{- define "zonda.queues" -}}
{{- concat (join "," .Values.worker.queues | splitList ",") ((.Values.taskPods).queues | default list) | compact | uniq | toJson }}
{{- end }}
