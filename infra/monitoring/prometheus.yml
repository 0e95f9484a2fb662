global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files: [alerts.yml]

# By DNS, so that every container of a scaled service is found.
scrape_configs:
  - job_name: gateway
    metrics_path: /actuator/prometheus
    dns_sd_configs: [{names: [gateway], type: A, port: 8087, refresh_interval: 5s}]
  - job_name: auth
    metrics_path: /actuator/prometheus
    dns_sd_configs: [{names: [auth], type: A, port: 8081, refresh_interval: 5s}]
  - job_name: catalog
    metrics_path: /actuator/prometheus
    dns_sd_configs: [{names: [catalog], type: A, port: 8082, refresh_interval: 5s}]
  - job_name: cart
    metrics_path: /actuator/prometheus
    dns_sd_configs: [{names: [cart], type: A, port: 8083, refresh_interval: 5s}]
  - job_name: seckill
    metrics_path: /actuator/prometheus
    dns_sd_configs: [{names: [seckill], type: A, port: 8084, refresh_interval: 5s}]
  - job_name: order
    metrics_path: /actuator/prometheus
    dns_sd_configs: [{names: [order], type: A, port: 8085, refresh_interval: 5s}]
