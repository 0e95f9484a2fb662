# Gives the services the file that STAMPEDE_SERVER_CA_FILE names, such as ./ca.pem.
#   docker compose -f compose.yaml -f infra/compose.ca.yaml up

x-client: &client
  environment:
    STAMPEDE_SERVER_CA_FILE: /server-ca.pem
  volumes:
    - {type: bind, source: "${STAMPEDE_SERVER_CA_FILE:?name the PEM file}", target: /server-ca.pem, read_only: true}

services:
  mode: *client
  gateway: *client
  auth: *client
  catalog: *client
  cart: *client
  seckill: *client
  order: *client
  pay-sandbox: *client
