//! The policy, the referee, the Breakers and stress play.
