FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /app && /app/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM python:3.13-slim
RUN useradd --uid 1000 friend && install -d -o friend -m 700 /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH DATABASE_PATH=/data/games.sqlite3
USER friend
WORKDIR /data
VOLUME /data
ENTRYPOINT ["friend-computer"]
CMD ["run"]
