"""Marks the overdue invoices of a database that has only a JDBC driver, and adds up what each customer owes."""

from datetime import datetime

from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator
from airflow.sdk import DAG, task

# Airflow takes no driver from a connection, unless it is set to.
ERP = {"conn_id": "erp", "hook_params": {"driver_class": "org.h2.Driver", "driver_path": "{{ var.value.erp_driver }}"}}

with DAG("jdbc_invoices", schedule="@daily", start_date=datetime(2026, 1, 1)):
    mark = SQLExecuteQueryOperator(
        task_id="mark",
        sql="UPDATE invoices SET status = 'overdue' WHERE status = 'open' AND due < ?",
        parameters=["{{ ds }}"],
        **ERP,
    )
    overdue = SQLExecuteQueryOperator(
        task_id="overdue",
        sql="SELECT customer, cents FROM invoices WHERE status = 'overdue'",
        **ERP,
    )

    @task
    def owed(rows):
        totals = {}
        for customer, cents in rows:
            totals[customer] = totals.get(customer, 0) + cents
        return totals

    mark >> overdue
    owed(overdue.output)
