{{/*
Unless it says otherwise, each template in these files takes a role: (list $ "server"), "worker" or "taskPods".
`helm upgrade --reuse-values` does not read a newer values.yaml, so a value that 0.1.0 lacked may be missing altogether.
*/}}

{{- define "zonda.selector" -}}
app.kubernetes.io/name: zonda
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ kebabcase (last .) }}
{{- end }}

{{/* Takes a list of maps, of which later ones win, and gives one whose values are all text, as JSON. */}}
{{- define "zonda.texts" -}}
{{- $texts := dict }}
{{- range . }}
  {{- range $name, $value := . }}
    {{- if kindIs "invalid" $value }}
      {{- $_ := unset $texts $name }}
    {{- else }}
      {{- /* toString would write a million as 1e+06. */}}
      {{- $_ := set $texts $name (kindIs "string" $value | ternary $value (toJson $value)) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- toJson $texts }}
{{- end }}

{{/* An object's labels and annotations. Takes (list role ownAnnotations). */}}
{{- define "zonda.metadata" -}}
{{- $role := first . }}
{{- $values := (first $role).Values -}}
labels: {{ include "zonda.texts" (list $values.labels (include "zonda.selector" $role | fromYaml)) }}
annotations: {{ include "zonda.texts" (list $values.annotations (last .)) }}
{{- end }}

{{- define "zonda.podMetadata" -}}
{{- $pod := include "zonda.podValues" . | fromJson -}}
labels: {{ include "zonda.texts" (list (first .).Values.labels $pod.podLabels (include "zonda.selector" . | fromYaml)) }}
annotations: {{ include "zonda.texts" (list $pod.podAnnotations) }}
{{- end }}
