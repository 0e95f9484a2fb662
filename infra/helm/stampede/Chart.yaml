apiVersion: v2
name: stampede
description: A flash-sale shop on Redis and MySQL
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
