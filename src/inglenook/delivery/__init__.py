"""Sending what the table has put in its outbox: the courier, Web Push and webhooks."""
