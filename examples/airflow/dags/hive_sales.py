"""Sums up a day's orders into a partition of a Hive table. Running a day again replaces its partition."""

from datetime import datetime

from airflow.providers.common.sql.operators.sql import SQLCheckOperator, SQLExecuteQueryOperator
from airflow.sdk import DAG

with DAG("hive_sales", schedule="@daily", start_date=datetime(2026, 1, 1), default_args={"conn_id": "hive"}):
    # HiveServer2 takes one statement at a time, with no semicolon.
    summarize = SQLExecuteQueryOperator(task_id="summarize", sql=["sql/create_sales.sql", "sql/load_sales.sql"])
    has_sales = SQLCheckOperator(
        task_id="has_sales",
        sql="SELECT COUNT(*) FROM daily_sales WHERE ds = '{{ ds }}'",
    )
    summarize >> has_sales
