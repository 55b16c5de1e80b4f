FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source && rm -r /source \
    && useradd --system --uid 10001 piquet && install -d -o piquet -m 700 /data

USER piquet
ENV PIQUET_HOME=/data PYTHONUNBUFFERED=1
WORKDIR /data
VOLUME /data
