"""What a worker can ask of Python. Each module here has `run(request)`, which is called in a process of its own."""
