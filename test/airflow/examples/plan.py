"""What is run, in what order and with what input. It is the same for both systems."""

# A Wednesday, since one example sleeps for an hour at weekends.
LOGICAL_DATE = "2026-03-04T00:00:00Z"
RUN_ID = "compared"
ECHO_PORT = 8099

# Never started on either system.
NOT_RUN = {
    # These call outside hosts.
    "core/example_retry_policy.py",
    "core/tutorial_objectstorage.py",
    # Zonda refuses these. The first would delete files in /tmp, and the second's runs need a partition.
    "core/example_asset_with_watchers.py",
    "core/example_asset_partition.py",
}

# Other examples trigger these.
TRIGGERED = {"child_dag", "example_trigger_target_dag"}

# Every other DAG is triggered first, and each of these groups once all runs have ended. They depend on another
# DAG's run or on the clock, or update an asset that a DAG is scheduled on, whose runs would otherwise vary in number.
LATER = [
    {
        "asset_produces_1",
        "asset1_producer",
        "asset_s3_bucket_producer",
        "asset_s3_bucket_producer_with_no_taskflow",
        "example_external_task_marker_child",
        "example_sensors",
        "read_asset_event",
        "read_asset_event_from_classic",
    },
    {
        "asset_produces_2",
        "asset2_producer",
        "asset_alias_example_alias_producer",
        "asset_alias_example_alias_producer_with_no_taskflow",
    },
]

PARAMS = {
    "example_dag_decorator": {"url": f"http://127.0.0.1:{ECHO_PORT}/get"},
    "example_params_ui_tutorial": {"required_field": "Ten letters or more"},
}

# By task: the options that are chosen, and the params. A question that is not here is left to time out.
ANSWERS = {
    "wait_for_input": (["OK"], {"information": "Given"}),
    "wait_for_option": (["option 2"], {}),
    "wait_for_multiple_options": (["option 4", "option 6"], {}),
    "valid_input_and_options": (["Approve"], {}),
    "choose_a_branch_to_run": (["task_2"], {}),
}

# This one ignores its time-out, and waits for an hour. Once it has deferred, it is marked a success.
CUT_SHORT = ("example_sensors", "timeout_after_second_date_in_the_future_async")
