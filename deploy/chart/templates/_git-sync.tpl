{{/* Takes (list role ownEnv). */}}
{{- define "zonda.gitSync" -}}
{{- $role := first . }}
{{- $git := (first $role).Values.gitSync }}
{{- $values := pick (include "zonda.podValues" $role | fromJson) "securityContext" "imagePullPolicy" }}
{{- $values = merge $values (pick $git "resources" "extraVolumeMounts") }}
{{- $mounts := list (dict "name" "git" "mountPath" "/git") -}}
image: {{ $git.image | quote }}
{{ include "zonda.container" (dict "role" $role "env" (list $git.env (last .)) "mounts" $mounts "values" $values) }}
args:
  - {{ printf "--repo=%s" (required "Set gitSync.repo." $git.repo) | quote }}
  - {{ printf "--ref=%s" $git.ref | quote }}
  - {{ printf "--period=%s" $git.period | quote }}
  - --root=/git
  - --link=current
  # A load that is under way keeps its files.
  - --stale-worktree-timeout=5m
  # An outage of the git host must not take the API down with it.
  - --max-failures=-1
{{- with $git.credentialsSecret }}
envFrom: [{ secretRef: { name: {{ . | quote }} } }]
{{- end }}
{{- end }}
