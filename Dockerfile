FROM python:3.11-slim

# Charts need a system font for Chinese.
RUN apt-get update && apt-get install -y --no-install-recommends fonts-noto-cjk && rm -rf /var/lib/apt/lists/*

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[postgres]" \
    && install -m 755 /src/deploy/entrypoint.sh /usr/local/bin/entrypoint && rm -rf /src \
    && useradd --create-home --home-dir /data touchline

# No VOLUME: Docker would give each new container an empty one of its own, and say nothing.
USER touchline
WORKDIR /data
ENV PORT=8080
EXPOSE 8080
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"PORT\"]}/health')"]
ENTRYPOINT ["entrypoint"]
CMD ["touchline", "run"]
