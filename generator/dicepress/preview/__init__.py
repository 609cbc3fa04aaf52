"""Shows a build's pages in a browser, on this machine only. Private."""
