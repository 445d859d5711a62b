# deploy.sh fills in each __NAME__, and adds the settings from its env file as secrets.
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: renewals
  annotations:
    # Slack, Teams and browsers hold no Google identity. Renewals checks each caller itself.
    run.googleapis.com/invoker-iam-disabled: 'true'
spec:
  template:
    metadata:
      annotations:
        # Polling, sending and the daily pass run between requests, so one instance must stay up and keep its CPU.
        autoscaling.knative.dev/minScale: '1'
        autoscaling.knative.dev/maxScale: '3'
        # The page's answers and uploads wait in one instance's memory.
        run.googleapis.com/sessionAffinity: 'true'
        run.googleapis.com/cpu-throttling: 'false'
        run.googleapis.com/cloudsql-instances: __SQL_INSTANCE__
    spec:
      serviceAccountName: renewals-run@__PROJECT__.iam.gserviceaccount.com
      containers:
        - image: __IMAGE__
          ports:
            - containerPort: 3000
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
          startupProbe:
            httpGet:
              path: /readyz
            periodSeconds: 5
            timeoutSeconds: 4
            failureThreshold: 24
          livenessProbe:
            httpGet:
              path: /healthz
            periodSeconds: 30
            timeoutSeconds: 10
          env:
            # An instance's files are memory, and go with it. Cloud SQL makes the backups.
            - name: RENEWALS_DAILY_BACKUP
              value: 'false'
            - name: RENEWALS_PUBLIC_URL
              value: __URL__
            - name: PUBSUB_TOPIC
              value: projects/__PROJECT__/topics/renewals-gmail
            - name: PUBSUB_PUSH_SERVICE_ACCOUNT
              value: renewals-push@__PROJECT__.iam.gserviceaccount.com
