"""What pages and mails share: templates, and a game told in words."""
