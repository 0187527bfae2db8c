"""Prose against a policy: a customer's question, and a chatbot's answer to it."""
