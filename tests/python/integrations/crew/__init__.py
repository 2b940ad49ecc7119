"""The adapter for CrewAI."""
