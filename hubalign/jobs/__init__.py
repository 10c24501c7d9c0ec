"""Work that runs elsewhere: typed tasks for a background process, and executors for all cores or a cluster."""

from hubalign.jobs.tasks import Task, task

__all__ = ["Task", "task"]
