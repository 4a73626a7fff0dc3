# The pupils' image for the JupyterHub Helm chart. From the repository's root:
#   docker build -f deploy/Dockerfile -t YOUR-REGISTRY/gamekit:1 .
FROM python:3.11-slim

RUN apt-get update \
    && apt-get install -y --no-install-recommends git \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 jovyan

COPY . /opt/project
RUN cd /opt/project \
    && pip install --no-cache-dir -r binder/requirements.txt -r deploy/requirements.txt \
    && mkdir -p /etc/jupyter \
    && cp -r gamekit/classroom/jupyter/labconfig gamekit/classroom/jupyter/jupyter_server_config.py /etc/jupyter/

USER 1000
WORKDIR /home/jovyan
