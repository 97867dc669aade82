"""What a lesson's page holds besides a scene: text, mathematics, pictures and slides from a PDF."""
