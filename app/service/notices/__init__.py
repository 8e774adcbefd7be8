"""What people are told: each kind of notice, and the outbox that holds them until sent."""
