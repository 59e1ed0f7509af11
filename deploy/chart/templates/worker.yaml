{{- $role := list . "worker" -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}-worker
  labels: {{- include "zonda.labels" $role | nindent 4 }}
spec:
  replicas: {{ .Values.worker.replicas }}
  selector:
    matchLabels: {{- include "zonda.labels" $role | nindent 6 }}
  template:
    metadata:
      labels: {{- include "zonda.labels" $role | nindent 8 }}
    spec:
      {{- include "zonda.pod" $role | nindent 6 }}
      terminationGracePeriodSeconds: {{ int .Values.worker.drainSeconds }}
      volumes: [{ name: tmp, emptyDir: {} }]
      containers:
        - name: worker
          {{- include "zonda.container" $role | nindent 10 }}
          args:
            - worker
            - --host=0.0.0.0
            - --port=4280
            - {{ printf "--queues=%s" (join "," .Values.worker.queues) | quote }}
            - --concurrency={{ int .Values.worker.concurrency }}
          volumeMounts: [{ name: tmp, mountPath: /tmp }]
