FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.cache/jurigraph \
    archive=$(scripts/release) && mkdir /prefix && tar -xzf "$archive" --strip-components 1 -C /prefix

FROM debian:bookworm-slim
# Tesseract reads scans.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates tesseract-ocr tesseract-ocr-ces tesseract-ocr-deu tesseract-ocr-nld \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home jurigraph \
    && install -d -o jurigraph /store
COPY --from=build /prefix /usr/local
USER jurigraph
WORKDIR /home/jurigraph
ENV JURIGRAPH_STORE=/store
VOLUME /store
EXPOSE 7878
ENTRYPOINT ["jurigraph"]
CMD ["serve", "--bind", "0.0.0.0:7878"]
