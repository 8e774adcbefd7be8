FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv --without-pip /opt/turnpost \
    && pip --python /opt/turnpost install --no-cache-dir -c /source/constraints.txt /source
RUN for game in /source/game-packages/*; do \
        [ ! -e "$game" ] || pip --python /opt/turnpost install --no-cache-dir \
            -c /source/constraints.txt "$game" || exit 1; \
    done

FROM python:3.13-slim
RUN useradd --uid 10001 --home-dir /data turnpost && install -d -m 700 -o turnpost /data
COPY --from=build /opt/turnpost /opt/turnpost
ENV PATH=/opt/turnpost/bin:$PATH PYTHONUNBUFFERED=1 TURNPOST_DATA_DIR=/data
USER turnpost
WORKDIR /data
VOLUME /data
EXPOSE 8000
# http.client, unlike urllib, is not led astray by a proxy setting.
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["turnpost", "serve", "--host", "0.0.0.0"]
