"""The lab's runs that are started from the browser."""
