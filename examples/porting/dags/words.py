from datetime import datetime

from airflow.sdk import DAG, Param, task

with DAG(
    "words",
    schedule="0 6 * * *",
    start_date=datetime(2026, 1, 1),
    params={"sentence": Param("Move pipelines one task at a time", type="string")},
):

    @task
    def split(params):
        return params["sentence"].split()

    @task
    def shout(word):
        return word.upper()

    @task
    def longest(words):
        return max(words, key=len)

    longest(shout.expand(word=split()))
