{{- if (.Values.worker.autoscaling).enabled }}
{{- $scaling := .Values.worker.autoscaling }}
{{- $queues := list }}
{{- range include "zonda.queues" . | fromJsonArray }}{{ $queues = append $queues (regexQuoteMeta .) }}{{ end }}
{{- $selector := $scaling.selector | default (printf "namespace=%q" .Release.Namespace) }}
{{- $labels := printf "{%s,queue=~%q}" $selector (join "|" $queues) }}
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: {{ .Release.Name }}-worker
  {{- include "zonda.metadata" (list (list . "worker") dict) | nindent 2 }}
spec:
  scaleTargetRef: { name: {{ .Release.Name }}-worker }
  minReplicaCount: {{ $scaling.minReplicas | default 1 }}
  maxReplicaCount: {{ $scaling.maxReplicas | default 10 }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown: { stabilizationWindowSeconds: {{ dig "scaleDownAfterSeconds" 300 $scaling }} }
  triggers:
    - type: prometheus
      metadata:
        serverAddress: {{ required "Set worker.autoscaling.prometheusUrl." $scaling.prometheusUrl | quote }}
        # Running tasks count, or busy workers would look idle. Every server gives the same figures, hence the max.
        query: {{ printf "sum(max by (queue) (zonda_queue_depth%s + zonda_queue_active%s))" $labels $labels | quote }}
        threshold: {{ int .Values.worker.concurrency | quote }}
        # Missing metrics do not mean that there is no work.
        ignoreNullValues: "false"
        {{- with ($scaling.authentication).modes }}
        authModes: {{ . | quote }}
        {{- end }}
      {{- with ($scaling.authentication).name }}
      authenticationRef: { name: {{ . | quote }} }
      {{- end }}
{{- end }}
