"""Plain facts about a DAG, from which runner/src/airflow/manifest/ makes its manifest. Nothing is decided here."""
