"""The Helm chart and the image, under a real API server and a real kubelet."""
