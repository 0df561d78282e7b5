FROM python:3.11-slim-trixie AS build
RUN python -m venv /opt/stealtheflag
ENV PATH=/opt/stealtheflag/bin:$PATH PIP_NO_CACHE_DIR=1
WORKDIR /src
COPY requirements.txt ./
RUN pip install -r requirements.txt
COPY . ./
RUN pip install --no-deps .

FROM python:3.11-slim-trixie
# For backups. pg_dump must be no older than the server in docker-compose.yml, and this Debian has version 17.
RUN apt-get update && apt-get install -y --no-install-recommends postgresql-client-17 && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --no-create-home --home-dir /data stealtheflag \
    && install -d -o stealtheflag -g stealtheflag -m 700 /data
COPY --from=build /opt/stealtheflag /opt/stealtheflag
ENV PATH=/opt/stealtheflag/bin:$PATH PYTHONUNBUFFERED=1 STF_DATA_DIR=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# Alone, the image is a whole site on SQLite. docker-compose.yml gives each container one job.
CMD ["stealtheflag", "serve", "--host", "0.0.0.0", "--port", "8000"]
