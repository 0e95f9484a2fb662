# What ./stampede installs to run and test the shop without Docker.
name: stampede
channels:
  - conda-forge
  - nodefaults
dependencies:
  - mysql-client=8.4
  - mysql-server=8.4
  - openjdk=25
  - openssl
  - redis-server=8.8
  - supervisor
  # To build and test. A package leaves these out.
  - maven
  - nodejs=24
  - shellcheck
