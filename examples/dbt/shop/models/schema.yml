models:
  - name: orders
    description: The orders that were paid for.
    columns:
      - name: id
        data_tests: [unique, not_null]
  - name: daily_revenue
    description: A row for each day and region. A run replaces the rows of its own day.
