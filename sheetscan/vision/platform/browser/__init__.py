"""The platform inside a browser. `browser.build` puts these modules in the native ones' place.

They run in Pyodide, where the module `browser_platform` comes from `browser/site/reader/python.js`.
"""
