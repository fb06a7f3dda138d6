FROM python:3.13-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/tabletally \
    && /opt/tabletally/bin/pip install --no-cache-dir --constraint requirements.txt '.[postgresql]'

FROM python:3.13-slim
COPY --from=build /opt/tabletally /opt/tabletally
# A new volume takes its owner from this folder.
RUN install -d -o 10001 -g 10001 -m 700 /data
# TABLETALLY_CONTAINER keeps the container's own address, which no phone can reach, out of links.
ENV PATH=/opt/tabletally/bin:$PATH TABLETALLY_DATA=/data TABLETALLY_CONTAINER=1
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# The start period allows for an upgrade's migrations on a slow machine.
HEALTHCHECK --interval=30s --timeout=10s --start-period=5m \
    CMD ["python", "-I", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); \
c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["tabletally"]
CMD ["serve"]
