"""The product's jobs, one function each. The command line and the web page call these."""
