"""Prometheus metrics, for whoever has the token that the operator has set."""

import hmac
import os
import time
from collections.abc import Iterator

from fastapi import FastAPI, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.server.errors import METHODS
from app.service.site import Site
from app.service.upkeep import health


def add_metrics(app: FastAPI, site: Site, token: str) -> None:
    registry = CollectorRegistry()
    registry.register(_Gauges(site))
    # Each worker counts for itself, so each gets series of its own.
    labels = ["worker", "method", "route", "status"]
    seconds = Histogram("turnpost_request_seconds", "Time to answer", labels, registry=registry)
    app.add_middleware(_Timer, seconds=seconds)

    @app.get("/metrics", include_in_schema=False)
    def metrics(request: Request) -> Response:
        sent = request.headers.get("authorization", "")
        if not hmac.compare_digest(sent.encode(), f"Bearer {token}".encode()):
            return Response(status_code=401, headers={"WWW-Authenticate": "Bearer"})
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)


class _Gauges(Collector):
    def __init__(self, site: Site) -> None:
        self._site = site

    def collect(self) -> Iterator[GaugeMetricFamily]:
        games, notices = health.counts(self._site)
        yield _gauge_by("status", "turnpost_games", "Stored games", games)
        yield _gauge_by("channel", "turnpost_waiting_notices", "Notices in the outbox", notices)
        found, now = health.report(self._site), self._site.clock()
        for name, moment in (("sweep", found.last_sweep), ("mail", found.oldest_waiting_mail)):
            age = (now - (moment or now)).total_seconds()
            yield GaugeMetricFamily(f"turnpost_{name}_age_seconds", "As in /healthz", age)
        seconds = {
            str(part): int((now - problem.since).total_seconds()) if problem else 0
            for part, problem in found.problems.items()
        }
        yield _gauge_by("part", "turnpost_mail_problem_seconds", "How long it has lasted", seconds)
        labels = ["part", "status", "cause", "server_said", "advice"]
        described = GaugeMetricFamily("turnpost_mail_problem", "As in /healthz", labels=labels)
        for each in filter(None, found.problems.values()):
            advice = str(each.cause.advice(each.part))
            described.add_metric([each.part, each.status, each.cause, each.words, advice], 1)
        yield described


def _gauge_by(label: str, name: str, meaning: str, counts: dict[str, int]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(name, meaning, labels=[label])
    for value, count in counts.items():
        gauge.add_metric([value], count)
    return gauge


class _Timer:
    def __init__(self, app: ASGIApp, seconds: Histogram) -> None:
        self._app = app
        self._seconds = seconds

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, status = time.perf_counter(), 500
        answered: float | None = None

        async def send_and_keep_status(message: Message) -> None:
            nonlocal status, answered
            if message["type"] == "http.response.start":  # A stream goes on long after this.
                status, answered = message["status"], time.perf_counter()
            await send(message)

        try:
            return await self._app(scope, receive, send_and_keep_status)
        finally:
            # The route's pattern and not the path, which may hold a token.
            route = getattr(scope.get("route"), "path", "")
            method = scope["method"] if scope["method"] in METHODS else "other"
            timed = self._seconds.labels(os.getpid(), method, route, status)
            timed.observe((answered or time.perf_counter()) - began)
