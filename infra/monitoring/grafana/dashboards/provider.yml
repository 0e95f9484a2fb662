apiVersion: 1
providers:
  - name: stampede
    options: {path: /etc/grafana/provisioning/dashboards}
