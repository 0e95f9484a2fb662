name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 70
    steps:
      - uses: actions/checkout@v5
        with:
          # The upgrade test builds the earlier releases from the history.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/cache@v4
        with:
          path: ~/.m2/repository
          key: maven-${{ hashFiles('**/pom.xml') }}
          restore-keys: maven-
      # The runner comes with conda, which is all that the launcher needs.
      - run: CONDA_EXE="$CONDA/bin/conda" .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: logs
          path: |
            **/target/servers-*/logs
            **/target/servers-*/**/*.png
            /tmp/stampede-*-logs

  # The README's commands, on Docker's own engine and the official images.
  compose:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: docker compose up --wait
      - run: docker compose run --rm cli load --visitors 6000 --stock 300
      - name: Restore a backup after a rebuild
        run: |
          ./stampede backup "$RUNNER_TEMP/shop.sql.gz"
          echo '# An edit, so that the image gets a new id.' >>infra/welcome
          docker compose build secrets
          ./stampede restore "$RUNNER_TEMP/shop.sql.gz" --discard
      - run: docker compose run --rm cli load --buyers 2000 --stock 100
      - run: docker compose run --rm lab strategies
      - run: docker compose run --rm grade --step 2
      - if: failure()
        run: docker compose logs --tail 200

  macos:
    runs-on: macos-15
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: brew install micromamba
      # With the bash that macOS ships.
      - run: /bin/bash ./stampede up
      - run: /bin/bash ./stampede load --buyers 2000 --stock 100 --pay 1
      - if: failure()
        run: ./stampede logs | tail -n 500
      - if: always()
        run: /bin/bash ./stampede down --wipe

  kind:
    runs-on: ubuntu-24.04
    timeout-minutes: 50
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: kind create cluster --wait 2m
      - name: Build the images
        run: |
          for part in app mysql redis; do
            docker build --file infra/Dockerfile --target "$part" --tag "stampede-$part:0.1.0" .
            kind load docker-image "stampede-$part:0.1.0"
          done
      - name: Install the chart, with one of each service for the runner's four cores
        run: |
          values=demo=true,defaults.resources.requests.cpu=100m,services.gateway.resources.requests.cpu=100m
          values+=,services.gateway.replicas=1,services.seckill.replicas=1,services.order.replicas=1
          helm install shop infra/helm/stampede --set "$values" --wait --timeout 15m
      - run: infra/helm/rotate-key shop --revoke
      - name: Send a crowd
        run: |
          helm upgrade shop infra/helm/stampede --reset-then-reuse-values --set load.enabled=true --wait --wait-for-jobs --timeout 10m
          kubectl logs job/shop-load-2
      - if: failure()
        run: kubectl describe pods && kubectl logs --selector app.kubernetes.io/instance=shop --all-containers --prefix --tail 100
