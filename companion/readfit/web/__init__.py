"""The companion as a web server: guards, the API and the dashboard."""
