"""Rows side by side: on threads, in worker processes, and on a Dask cluster."""
