"""Waits until a day's clicks are all in HDFS, counts them by page, and writes the counts back."""

import json
from collections import Counter
from datetime import datetime

from airflow.providers.apache.hdfs.hooks.webhdfs import WebHDFSHook
from airflow.providers.apache.hdfs.sensors.web_hdfs import WebHdfsSensor
from airflow.sdk import dag, task


def hdfs():
    return WebHDFSHook("hdfs").get_conn()


@dag(schedule="@daily", start_date=datetime(2026, 1, 1))
def hdfs_clicks():
    # In this mode the sensor holds no slot between its checks.
    arrived = WebHdfsSensor(
        task_id="arrived",
        webhdfs_conn_id="hdfs",
        filepath="/clicks/{{ ds }}/_SUCCESS",
        mode="reschedule",
        poke_interval=10,
    )

    @task
    def list_parts(ds=None):
        return [f"/clicks/{ds}/{name}" for name in hdfs().list(f"/clicks/{ds}") if name.startswith("part-")]

    @task
    def count(path):
        with hdfs().read(path, encoding="utf-8") as lines:
            return dict(Counter(json.loads(line)["page"] for line in lines))

    @task
    def publish(counts, ds=None):
        total = sum(map(Counter, counts), Counter())
        hdfs().write(f"/reports/clicks/{ds}.json", json.dumps(total), encoding="utf-8", overwrite=True)

    parts = list_parts()
    arrived >> parts
    publish(count.expand(path=parts))


hdfs_clicks()
