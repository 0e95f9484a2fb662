# A Linux with all that ./stampede does not install itself. docs/running.md says how to use it.
ARG IMAGE_PREFIX=""
ARG MICROMAMBA_IMAGE=mambaorg/micromamba

FROM ${MICROMAMBA_IMAGE} AS micromamba

FROM ${IMAGE_PREFIX}debian:bookworm
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        ca-certificates chromium curl fonts-noto-cjk git iproute2 less lsof openssh-client procps \
    && rm -rf /var/lib/apt/lists/*
COPY --from=micromamba /bin/micromamba /usr/local/bin/
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --create-home --shell /bin/bash dev && install -d -o dev -g dev -m 1777 /cache
ENV LANG=C.UTF-8 XDG_CACHE_HOME=/cache STAMPEDE_HOME=/cache/shop
USER dev
