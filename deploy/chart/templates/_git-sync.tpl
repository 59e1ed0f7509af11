{{- define "zonda.gitSync" -}}
{{- $git := (first .).Values.gitSync -}}
image: {{ $git.image | quote }}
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
volumeMounts:
  - { name: git, mountPath: /git }
  - { name: tmp, mountPath: /tmp }
securityContext: {{- include "zonda.confined" . | nindent 2 }}
{{- end }}
