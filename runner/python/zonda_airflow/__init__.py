"""Loads and runs Airflow's DAGs and operators for a Zonda worker, in place of Airflow's own supervisor."""
