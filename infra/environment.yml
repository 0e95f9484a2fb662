# What ./stampede installs to run and test the shop without Docker.
name: stampede
channels:
  - conda-forge
  - nodefaults
dependencies:
  - maven
  - mysql-client=8.4
  - mysql-server=8.4
  - nodejs=24
  - openjdk=25
  - openssl
  - redis-server=8.8
  - shellcheck
  - supervisor
