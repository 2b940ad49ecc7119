apiVersion: v2
name: sinkwatch
description: Guards the AI agents in a cluster's pods
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">= 1.30.0-0"
