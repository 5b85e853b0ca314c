"""Starts Streamlit with our routes and guard."""

import http.client
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing
from typing import Any

import streamlit as st
from starlette.middleware import Middleware

from grading_app.server.api import routes
from grading_app.server.guard import Guard
from grading_app.server.site import Site


def run(site: Site, pages: Callable[[], None], when_ready: Callable[[], None]) -> None:
    """Serves until interrupted, and calls `when_ready` once the server answers."""
    ours = routes(site)
    guard = Middleware(Guard, site=site, roles={route.path_regex: role for route, role in ours})
    app = st.App(pages, routes=[route for route, _ in ours], middleware=[guard])
    # A grade gives way to other threads at each query. At the usual 5 ms a turn, a page that computes would starve it.
    sys.setswitchinterval(0.0002)
    threading.Thread(target=_wait_for, args=(site, when_ready), daemon=True).start()
    app.run(config=_config(site))


def _config(site: Site) -> dict[str, Any]:
    return {
        "server.address": site.host,
        "server.port": site.port,
        "server.baseUrlPath": site.base.strip("/"),
        "server.headless": True,
        "server.fileWatcherType": "none",
        "server.maxUploadSize": 1024,
        "global.developmentMode": False,
        # A full collection after every run of a page stalls everyone else for up to two seconds.
        "runner.postScriptGC": False,
        # Each of these four would send something out, or look this machine's address up on an outside service.
        "browser.gatherUsageStats": False,
        "logger.hideWelcomeMessage": True,
        "server.corsAllowedOrigins": [site.url],
        "client.showErrorLinks": False,
        # An exception's text can hold a system's name.
        "client.showErrorDetails": "none",
        "server.enableAgentApi": False,
        "client.toolbarMode": "minimal",
        "logger.level": "warning",
        "theme.light.primaryColor": "#2f5fd0",
        "theme.dark.primaryColor": "#5b86e8",
    }


def _wait_for(site: Site, when_ready: Callable[[], None]) -> None:
    while True:
        try:
            with closing(http.client.HTTPConnection(site.local_host, site.port, timeout=5)) as connection:
                connection.request("GET", f"{site.base}/sign-in")
                connection.getresponse().read()
            break
        except (OSError, http.client.HTTPException):
            time.sleep(0.02)
    when_ready()
