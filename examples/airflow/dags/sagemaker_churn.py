"""Trains a model in SageMaker on a day's features in S3, and registers it."""

from datetime import datetime

from airflow.providers.amazon.aws.operators.sagemaker import SageMakerModelOperator, SageMakerTrainingOperator
from airflow.providers.amazon.aws.sensors.s3 import S3KeySensor
from airflow.sdk import DAG

NAME = "churn-{{ ds }}"
FEATURES = "s3://lake/features/{{ ds }}/train.csv"
IMAGE = "{{ var.value.training_image }}"
ROLE = "{{ var.value.sagemaker_role }}"

with DAG("sagemaker_churn", schedule="@daily", start_date=datetime(2026, 1, 1), default_args={"aws_conn_id": "aws"}):
    features = S3KeySensor(task_id="features", bucket_key=FEATURES, mode="reschedule")
    train = SageMakerTrainingOperator(
        task_id="train",
        config={
            "TrainingJobName": NAME,
            "RoleArn": ROLE,
            "AlgorithmSpecification": {"TrainingImage": IMAGE, "TrainingInputMode": "File"},
            "HyperParameters": {"objective": "binary:logistic", "num_round": "50"},
            "InputDataConfig": [
                {
                    "ChannelName": "train",
                    "ContentType": "text/csv",
                    "DataSource": {"S3DataSource": {"S3DataType": "S3Prefix", "S3Uri": FEATURES}},
                }
            ],
            "OutputDataConfig": {"S3OutputPath": "s3://lake/models"},
            "ResourceConfig": {"InstanceType": "ml.m5.large", "InstanceCount": 1, "VolumeSizeInGB": 10},
            "StoppingCondition": {"MaxRuntimeInSeconds": 3600},
        },
        # It holds no slot while the job runs.
        deferrable=True,
        print_log=False,
    )
    register = SageMakerModelOperator(
        task_id="register",
        config={
            "ModelName": NAME,
            "ExecutionRoleArn": ROLE,
            "PrimaryContainer": {
                "Image": IMAGE,
                "ModelDataUrl": "{{ ti.xcom_pull('train').Training.ModelArtifacts.S3ModelArtifacts }}",
            },
        },
    )
    features >> train >> register
