"""The sandbox in a browser: a local server over the API, and the page that it serves."""
