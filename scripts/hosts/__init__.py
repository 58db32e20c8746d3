"""The real agent hosts, run against a scripted model by `check_hosts.py`."""
